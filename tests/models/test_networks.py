import math
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from difficulty.models import network_inputs
from difficulty.models.network_inputs import UNKNOWN, Vocabulary
from difficulty.models.network_predictor import NetworkPredictor
from difficulty.models.network_settings import Architecture, Schedule
from difficulty.models.scale import Margins
from difficulty.models.word_vectors import Vectors
from difficulty.text.analysis import analyse

torch = pytest.importorskip("torch", reason="the neural extra is not installed")
layers = pytest.importorskip("difficulty.models.network_layers")
networks = pytest.importorskip("difficulty.models.networks")
training = pytest.importorskip("difficulty.models.network_training")

KINDS = ["rnn", "han", "mha", "bca"]
EASY, HARD = "cat dog sun run big red".split(), "ion flux mole axon acid gene".split()
WORDS = [".", *EASY, *HARD]
TABLE = np.random.default_rng(0).integers(-40, 40, (len(WORDS) + 1, 6)).astype(np.int8)
VOCABULARY = Vocabulary(WORDS, TABLE, len(WORDS))


def network(kind):
    torch.manual_seed(0)
    return networks.Network(Architecture(kind, 5, 4), VOCABULARY, [1, 2, 4]).eval()


def text(random, words=EASY + HARD, sentences=None):
    lengths = random.integers(1, 9, sentences or random.integers(1, 5))
    return analyse(" ".join(" ".join(random.choice(words, n)).capitalize() + "." for n in lengths))


def test_the_ordinal_loss_is_the_value_worked_by_hand():
    odds = layers.ProportionalOdds(1, 3)
    odds.start_from([0.25, 0.5, 0.25])
    assert odds.thresholds.tolist() == pytest.approx([-math.log(3), math.log(3)])
    # At a latent score of ln 3, P(y <= 0) = sigmoid(-ln 9) = 0.1 and P(y <= 1) = sigmoid(0) = 0.5.
    latent = torch.full((4,), math.log(3))
    assert odds.probabilities(latent)[0].tolist() == pytest.approx([0.1, 0.4, 0.5])
    losses = odds.losses(latent, torch.tensor([0, 1, 2, 1]), torch.tensor([0, 1, 2, 2]))
    assert losses.tolist() == pytest.approx([2.302585, 0.916291, 0.693147, 0.105361], abs=1e-5)


def test_a_confident_mistake_has_a_finite_loss_and_gradient():
    odds, latent = layers.ProportionalOdds(1, 3), torch.tensor([200.0], requires_grad=True)
    loss = odds.losses(latent, torch.tensor([1]), torch.tensor([1]))
    loss.backward()
    assert loss.item() == pytest.approx(199 - math.log(1 - math.exp(-1)))
    assert latent.grad.item() == pytest.approx(1)


def obvious_gru(gru, sequence, direction):
    def normal(values):
        return (values - values.mean()) / (values.var(correction=0) + 1e-5).sqrt()

    state, states = torch.zeros(gru.cells), []
    for item in sequence.flip(0) if direction else sequence:
        given = normal(item @ gru.from_input[direction]) * gru.input_gain[direction, 0]
        given = (given + gru.bias[direction, 0]).chunk(3)
        held = (normal(state @ gru.from_state[direction]) * gru.state_gain[direction, 0]).chunk(3)
        reset, update = (given[0] + held[0]).sigmoid(), (given[1] + held[1]).sigmoid()
        state = update * state + (1 - update) * (given[2] + reset * held[2]).tanh()
        states.append(state)
    return torch.stack(states[::-1] if direction else states)


@pytest.mark.parametrize("seed", range(3))
def test_the_gru_and_its_gradients_match_one_run_a_word_at_a_time(seed):
    torch.manual_seed(seed)
    gru, lengths = layers.BidirectionalGru(3, 4), torch.randint(1, 7, (5,))
    items = torch.randn(int(lengths.sum()), 3, requires_grad=True)
    parts = items.split(lengths.tolist())
    slow = torch.cat([torch.cat([obvious_gru(gru, p, way) for way in (0, 1)], 1) for p in parts])
    fast, pull, inputs = gru(items, lengths), torch.randn_like(slow), [items, *gru.parameters()]
    torch.testing.assert_close(fast, slow)
    gradients = [torch.autograd.grad(states, inputs, pull) for states in (fast, slow)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("kind", KINDS)
def test_attention_sums_to_one_in_every_text(kind):
    random = np.random.default_rng(0)
    texts = [text(random) for _ in range(6)]
    _, attention = network(kind)([VOCABULARY.windows(t.tokens, t.sentences)[0] for t in texts])
    sums = [part.sum().item() for part in attention.split([len(t.tokens) for t in texts])]
    assert sums == pytest.approx([1] * 6)
    assert attention.min() > 0


@pytest.mark.parametrize("kind", KINDS)
def test_padding_and_batch_mates_do_not_change_a_prediction(kind):
    random, reader = np.random.default_rng(1), network(kind)
    texts = [*(text(random) for _ in range(8)), analyse("Cat"), analyse("Big red dog " * 20)]
    together = reader.read_texts(texts)
    assert len({score for score, _ in together}) == len(texts)
    for each, (score, attention) in zip(texts, together, strict=True):
        [(alone, its_attention)] = reader.read_texts([each])
        assert alone == pytest.approx(score, abs=1e-5)
        assert its_attention == pytest.approx(attention, abs=1e-5)


@pytest.mark.parametrize(
    ("kind", "changed"),
    [("bca", [False, True, True, True, False]), ("han", [False, False, True, False, False])],
)
def test_only_in_bca_does_a_neighbour_change_a_sentences_vector(kind, changed):
    reader = network(kind)

    def sentence_vectors(middle):
        story = analyse(f"Cat run. Big dog run. {middle} Red sun. Dog run.")
        batch = reader.batch(VOCABULARY.windows(story.tokens, story.sentences))
        words = reader.encoder.word_states(batch)
        return reader.encoder.heads[0].word_attention(words, batch.lengths)[0]

    difference = sentence_vectors("Big cat.") - sentence_vectors("Ion flux gene acid.")
    assert (difference.abs().amax(dim=1) > 1e-5).tolist() == changed


@pytest.mark.parametrize("seed", range(5))
def test_windows_hold_every_token_once_and_stay_small(seed):
    random = np.random.default_rng(seed)
    ends = np.cumsum(random.choice([1, 2, 30, 99, 101, 750], 30)).tolist()
    sentences = [range(*pair) for pair in zip([0, *ends], ends, strict=False)]
    numbers = random.integers(0, len(WORDS) + 1, ends[-1])
    tokens = ["Zzz" if n == UNKNOWN else WORDS[n - 1].upper() for n in numbers]
    windows = VOCABULARY.windows(tokens, sentences)
    assert np.concatenate([window.words for window in windows]).tolist() == numbers.tolist()
    for window in windows:
        assert max(window.lengths) <= network_inputs.SENTENCE_TOKENS
        assert sum(window.lengths) == len(window.words) <= 300


def test_a_long_text_is_read_to_its_end():
    predictor = NetworkPredictor(network("bca"), Margins([50], [1]))
    easy, hard = "Big cat run. " * 50, "Ion flux gene. " * 50
    halves = [predictor.read(analyse(half)).score for half in (easy, hard)]
    both = analyse(easy * 3 + hard)
    reading = pickle.loads(pickle.dumps(predictor)).read(both)
    assert reading.score == pytest.approx(np.average(halves, weights=[3, 1]))
    assert reading.word_attention.shape == (len(both.tokens),)
    assert reading.sentence_attention.shape == (200,)
    assert reading.sentence_attention[:150].sum() == pytest.approx(0.75)
    assert reading.sentence_attention.sum() == pytest.approx(1)
    alone = predictor.read(analyse("Ion flux gene.")).score
    assert predictor.sentence_scores(both)[150:] == pytest.approx([alone] * 50)


def test_without_torch_the_predictor_imports_and_then_names_the_extra():
    code = (
        "import sys; sys.modules['torch'] = None\n"
        "from difficulty.models.network_predictor import NetworkPredictor\n"
        "NetworkPredictor.restore(None)"
    )
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "MissingExtraError: An attention network needs the 'neural' extra" in error


def test_the_default_vectors_put_like_words_together_and_cover_unmet_ones(neural):
    vocabulary = Vocabulary.of([analyse("Photosynthesis, kittens")], Vectors(common_words=2000))
    assert vocabulary.words[0] == ","
    assert vocabulary.words[vocabulary.common :] == ["kittens", "photosynthesis"]
    rows = [vocabulary.words.index(word) + 1 for word in ("kittens", "cat", "tax")]
    likeness = np.corrcoef(vocabulary.table[rows])[0]
    assert likeness[1] > likeness[2] + 0.2


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """Two levels that share no words, and a GloVe file for them."""
    monkeypatch.setenv("DIFFICULTY_HOME", str(tmp_path))
    rows = (" ".join([w, *map(str, row)]) for w, row in zip(WORDS, TABLE[1:], strict=True))
    (tmp_path / "v.txt").write_text("\n".join(rows))
    random, levels = np.random.default_rng(0), np.arange(48) % 2
    texts = [text(random, (EASY, HARD)[level], 2) for level in levels]
    stage = training.Stage(np.column_stack([levels, levels]), Schedule(2, 2, 10, 0.03))
    course = training.Course(texts, np.arange(48) >= 40, [3.0, 9.0], [stage, stage])
    return course, Vectors(tmp_path / "v.txt", 1000)


@pytest.mark.parametrize("kind", KINDS)
def test_each_network_learns(lesson, kind):
    trained, _ = training.train_network(Architecture(kind, 8, 4, 0.1), *lesson, "")
    easy, hard = trained.read_texts(map(analyse, ["Dog run. Red sun.", "Acid flux. Gene ion."]))
    assert 3 < easy[0] < 5 < 7 < hard[0] < 9


@pytest.mark.parametrize("epochs_done", [1, 2, 3])
def test_a_stopped_run_goes_on_to_the_same_network(lesson, monkeypatch, epochs_done):
    job = (Architecture("han", 4, 3), *lesson)
    unbroken, history = training.train_network(*job, "")
    training.checkpoint_path(*job).unlink()
    begun = []

    def stopping(batches, title):
        begun.append(title)
        if len(begun) == epochs_done + 1:
            raise KeyboardInterrupt
        return batches

    monkeypatch.setattr(training, "track", stopping)
    with pytest.raises(KeyboardInterrupt):
        training.train_network(*job, "")
    for _ in range(2):
        resumed, its_history = training.train_network(*job, "")
        assert len(begun) == 5
        assert its_history.spearman == history.spearman
        np.testing.assert_equal(resumed.weights(), unbroken.weights())


def test_a_checkpoint_of_version_1_is_taken_up(lesson, stored):
    job, saved = (Architecture("han", 2, 2), *lesson), stored / "checkpoint-1.checkpoint"
    shutil.copy(saved, training.checkpoint_path(*job))
    [[first], []] = training.FORMAT.read(saved).meta["history"]["spearman"]
    _, history = training.train_network(*job, "")
    assert history.spearman[0][0] == first
    assert [len(stage) for stage in history.spearman] == [2, 2]


def test_other_data_or_settings_have_another_checkpoint(lesson):
    (course, vectors), han = lesson, Architecture("han")
    stage = course.stages[0]
    courses = [
        course,
        replace(course, texts=course.texts[::-1]),
        replace(course, validate=~course.validate),
        replace(course, stages=[stage, replace(stage, spans=1 - stage.spans)]),
        replace(course, stages=[stage, replace(stage, schedule=replace(stage.schedule, seed=1))]),
    ]
    paths = {training.checkpoint_path(han, each, vectors) for each in courses}
    paths.add(training.checkpoint_path(replace(han, word_cells=9), course, vectors))
    vectors.glove.write_text("cat 1 2")
    paths.add(training.checkpoint_path(han, course, replace(vectors)))
    assert len(paths) == 7


def test_training_stops_early_and_keeps_the_best_epoch(lesson, monkeypatch):
    course, vectors = lesson
    stage = replace(course.stages[0], schedule=Schedule(9, 2, 40))
    results, seen = [0.1, 0.5, 0.4, 0.3, 0.9], []

    def validated(self, candidate, stage):
        seen.append(candidate.weights())
        return results[len(seen) - 1]

    monkeypatch.setattr(training._Training, "_validated", validated)
    job = (Architecture("rnn", 3), replace(course, stages=[stage]), vectors)
    trained, history = training.train_network(*job, "")
    assert history.spearman == [results[:4]]
    np.testing.assert_equal(trained.weights(), seen[1])
