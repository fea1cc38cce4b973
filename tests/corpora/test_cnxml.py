import pytest

from difficulty.corpora import cnxml
from difficulty.corpora.cnxml import MATHS, REFERENCE, Chapter
from difficulty.corpora.manifest import Manifest


def parsed(content):
    return cnxml.parse_module(
        f"""<document xmlns="http://cnx.rice.edu/cnxml" xmlns:md="http://cnx.rice.edu/mdml"
                      xmlns:m="http://www.w3.org/1998/Math/MathML">
        <title>Ponds</title>
        <metadata><md:content-id>m1</md:content-id>
          <md:abstract><para>Aims.</para></md:abstract></metadata>
        <content>{content}</content>
        <glossary><definition><term>silt</term><meaning>Fine mud.</meaning></definition></glossary>
        </document>""".encode()
    )


def test_each_section_has_only_its_own_paragraphs_and_terms():
    module = parsed(
        """<para>A <term>pond</term> is still. No <term>pond</term> flows.</para>
        <section id="a"><title>The <emphasis>Rana</emphasis> frogs</title>
          <para>Frogs
             hop.</para>
          <section id="b"><para>A <emphasis><term>tadpole</term></emphasis> swims.</para></section>
          <para>They <term class="no-emphasis">croak</term>.</para>
        </section>
        <section id="c"><title>Reeds</title></section>"""
    )
    assert [(each.id, each.title, each.paragraphs, each.terms) for each in module.walk()] == [
        ("m1", "Ponds", ("A pond is still. No pond flows.",), ("pond",)),
        ("a", "The Rana frogs", ("Frogs hop.", "They croak."), ()),
        ("b", "", ("A tadpole swims.",), ("tadpole",)),
        ("c", "Reeds", (), ()),
    ]
    assert [each.id for each in module.sections] == ["a", "c"]


@pytest.mark.parametrize("tag", ["figure", "table", "note", "exercise", "list", "footnote"])
def test_what_is_not_prose_is_left_out_wherever_it_stands(tag):
    aside = f"<{tag}><para>An <term>aside</term>.</para></{tag}>"
    module = parsed(f"{aside}<para>Frogs hop.{aside} Newts crawl.</para><para>{aside}</para>")
    assert (module.paragraphs, module.terms) == (("Frogs hop. Newts crawl.",), ())


def test_the_questions_at_the_end_of_a_module_are_not_a_section():
    module = parsed('<section id="q" class="multiple-choice"><para>Pick one.</para></section>')
    assert module.sections == ()


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("It is <m:math><m:mi>x</m:mi></m:math> deep.", f"It is {MATHS} deep."),
        ("So <equation>a = b</equation> holds.", f"So {MATHS} holds."),
        ("About 10<sup>6</sup> eggs.", f"About 10{MATHS} eggs."),
        ("H<sub>2</sub>O, Na<sup>+</sup>, 2<sup>nd</sup>", "H2O, Na+, 2nd"),
        ('Frogs (<link target-id="f"/>) hop.', f"Frogs ({REFERENCE}) hop."),
        ('Some <link document="m2">newts</link> crawl.', "Some newts crawl."),
        ("One<newline/>two", "One two"),
    ],
)
def test_inline_markup_is_flattened_and_holes_are_marked(markup, text):
    assert parsed(f"<para>{markup}</para>").paragraphs == (text,)


def test_chapters_come_in_order_with_units_flattened():
    def part(title, content):
        return f"<subcollection><title>{title}</title><content>{content}</content></subcollection>"

    m1, m2, m3, m4 = (f'<module document="m{number}"/>' for number in range(1, 5))
    unit = part("Water", part("Ponds", m3 + part("Frogs", m2)) + part("Seas", m4))
    xml = f'<collection xmlns="urn:made-up"><content>{m1}{unit}</content></collection>'
    assert cnxml.parse_collection(xml.encode()) == [
        Chapter("", ("m1",)),
        Chapter("Ponds", ("m3", "m2")),
        Chapter("Seas", ("m4",)),
    ]


def test_the_manifest_of_biology_2e_has_the_whole_book(mirror):
    manifest = Manifest("biology-2e")
    chapters = cnxml.chapters(manifest)
    ids = [module for chapter in chapters for module in chapter.modules]
    modules = [cnxml.module(manifest, module) for module in ids]
    assert sum(bool(chapter.title) for chapter in chapters) == 47
    assert [module.id for module in modules] == ids
    assert len(ids) == len(manifest.files) - 1
    assert sum(len(section.terms) for module in modules for section in module.walk()) > 2000
