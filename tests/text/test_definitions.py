import random

import pytest

from difficulty.text.analysis import analyse
from difficulty.text.definitions import definitions

WHOLE = None
DEFINED = [
    ("Osmosis is the movement of water through a thin wall.", "Osmosis", WHOLE),
    ("A cell is the smallest unit of life.", "cell", WHOLE),
    ("A solution is a mixture that looks the same all through.", "solution", WHOLE),
    ("Evaporation is when water turns into a gas.", "Evaporation", WHOLE),
    ("Photosynthesis is how plants make their food.", "Photosynthesis", WHOLE),
    ("Natural selection is the way that nature picks winners.", "Natural selection", WHOLE),
    ("Stomata are tiny holes in a leaf.", "Stomata", WHOLE),
    ("Ribosomes are small, round parts that build proteins.", "Ribosomes", WHOLE),
    ("Producers are living things that make their own food.", "Producers", WHOLE),
    ("In biology, a tissue is a group of like cells.", "tissue", WHOLE),
    ("Weathering is the breaking of rock.", "Weathering", WHOLE),
    ("The Calvin cycle is a set of steps that builds sugar.", "Calvin cycle", WHOLE),
    ("DNA is the molecule that carries instructions.", "DNA", WHOLE),
    ("Density is defined as mass over volume.", "Density", WHOLE),
    ("Permeable means that things can pass through.", "Permeable", WHOLE),
    ("The word “hypotonic” means less salty.", "hypotonic", WHOLE),
    ("To dissolve means to mix into a liquid.", "dissolve", WHOLE),
    ("Biomass refers to the weight of living things.", "Biomass", WHOLE),
    ("Erosion happens when wind carries soil away.", "Erosion", WHOLE),
    ("This is called diffusion.", "diffusion", WHOLE),
    ("Moving things uphill is known as active transport.", "active transport", WHOLE),
    ("We call this condensation.", "condensation", WHOLE),
    ("We call this process cellular respiration.", "cellular respiration", WHOLE),
    ("Scientists call these holes stomata.", "stomata", WHOLE),
    ("We call this a food chain.", "food chain", WHOLE),
    ("The stuff that makes leaves green is chlorophyll.", "chlorophyll", WHOLE),
    ("Magma is melted rock under the ground.", "Magma", WHOLE),
    ("Homeostasis is keeping the body steady.", "Homeostasis", WHOLE),
    ("Tectonic plates are huge, slowly moving slabs of rock.", "Tectonic plates", WHOLE),
    ("A hypotonic solution is one that has less salt.", "hypotonic solution", WHOLE),
    ("Animals that eat meat are carnivores.", "carnivores", WHOLE),
    ("A mat of these threads is a mycelium.", "mycelium", WHOLE),
    ("Another word for this is erosion.", "erosion", WHOLE),
    ("Antibodies, proteins that fight germs, help.", "Antibodies", ", proteins that fight germs,"),
    ("Eukaryotes, cells with a core, are big.", "Eukaryotes", ", cells with a core,"),
    ("They also use desalination (taking salt out).", "desalination", "(taking salt out)"),
    ("Mitosis: the splitting of a nucleus.", "Mitosis", WHOLE),
    ("Habitat - the place where an animal lives", "Habitat", WHOLE),
    ("Leaves have tiny holes called stomata.", "stomata", "tiny holes called"),
    ("It rests on a layer known as the mantle.", "mantle", "a layer known as"),
    ("Leaves hold chlorophyll, a green pigment.", "chlorophyll", ", a green pigment"),
    (
        "The nucleus, the control centre of a cell, is big.",
        "nucleus",
        ", the control centre of a cell,",
    ),
    ("Air enters by stomata, tiny holes in the leaf.", "stomata", ", tiny holes in the leaf"),
    ("It needs glucose, which is a kind of sugar.", "glucose", ", which is a kind of sugar"),
    ("The wall is porous, which means it has holes.", "porous", ", which means it has holes"),
    (
        "Owls are nocturnal, meaning they wake at night.",
        "nocturnal",
        ", meaning they wake at night",
    ),
    ("Transpiration, or water loss, cools a leaf.", "Transpiration", ", or water loss,"),
    ("It feeds by cell eating, or phagocytosis.", "phagocytosis", "cell eating, or"),
    (
        "It uses enzymes (proteins that speed things up).",
        "enzymes",
        "(proteins that speed things up)",
    ),
    ("The water evaporates (turns into gas) fast.", "evaporates", "(turns into gas)"),
    ("Leaves suffer water loss (transpiration).", "transpiration", "water loss ("),
    ("Cells burn adenosine triphosphate (ATP).", "ATP", "adenosine triphosphate ("),
    ("The cytoplasm—the jelly in a cell—holds them.", "cytoplasm", "—the jelly in a cell—"),
    (
        "Roots rely on osmosis: the flow of water into them.",
        "osmosis",
        ": the flow of water into them",
    ),
    (
        "During mitosis, the division of the nucleus, it swells.",
        "mitosis",
        ", the division of the nucleus,",
    ),
    ("The wall is permeable. This means water gets in.", "permeable", "This means water gets in."),
]
NOT_DEFINED = [
    "The dog is a good pet.",
    "Tom is a boy who likes trains.",
    "Photosynthesis is important.",
    "Photosynthesis is an important process.",
    "Enzymes are found in every cell.",
    "Mitochondria are making energy all day.",
    "The result is a mess that nobody wants.",
    "It is a truth that few people like.",
    "During mitosis, the cell splits in two.",
    "In eukaryotes, the genes are in the nucleus.",
    "It has a nucleus, a thin membrane, and a wall.",
    "They eat algae, plankton, or bacteria.",
    "Enzymes, hormones and vitamins are all needed.",
    "Without enzymes, cells that need food die.",
    "The teacher called the police.",
    "She called her mother, and we call them often.",
    "They had a dog called Rex.",
    "It sits in the cytoplasm (see Figure 2).",
    "It sits in the cytoplasm (Smith 1999).",
    "It has organelles (such as ribosomes).",
    "Note: the glass is hot.",
    "They travel by means of cilia.",
]


def _found(text):
    analysis = analyse(text)

    def written(tokens):
        return text[analysis.spans[tokens[0]][0] : analysis.spans[tokens[-1]][1]]

    return [(written(each.term), written(each.gloss)) for each in definitions(analysis)]


@pytest.mark.parametrize(("text", "term", "gloss"), DEFINED)
def test_a_definition_is_found_with_the_words_that_make_it(text, term, gloss):
    assert _found(text) == [(term, gloss or text)]


@pytest.mark.parametrize("text", NOT_DEFINED)
def test_a_mere_statement_list_or_reference_defines_nothing(text):
    assert _found(text) == []


def test_any_jumble_of_cues_gives_ranges_within_the_text():
    words = " ".join(text for text, _, _ in DEFINED).split() + list("(),:—\"'") * 12
    chance = random.Random(1)
    for _ in range(1500):
        analysis = analyse(" ".join([*chance.choices(words, k=chance.randint(1, 14)), "osmosis"]))
        for term, gloss, _ in definitions(analysis):
            for tokens in (term, gloss):
                assert 0 <= tokens.start < tokens.stop <= len(analysis.tokens), analysis.text
