import random

from difficulty.core.packed import Strings


def test_strings_are_found_alike_before_and_after_the_index_is_made():
    generator = random.Random(0)
    words = ["".join(generator.choices("abé🧬 ", k=generator.randint(0, 7))) for _ in range(6000)]
    listed = sorted(set(words[::2]))
    strings = Strings(Strings.pack("words", listed), "words")
    ranks = {word: rank for rank, word in enumerate(listed)}
    assert [strings.find(word) for word in words] == [ranks.get(word) for word in words]
