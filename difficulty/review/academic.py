"""General academic words: those that any subject may use, and none teaches.

The list and its plainer words are model-written. A word stands for its whole family.
"""

from functools import cache

from difficulty.text.stems import stem

_PLAINER = dict(
    pair.strip().split("=")
    for pair in """accomplish=do, accumulate=build up, accurate=correct, acquire=get,
    additional=more, adequate=enough, adjacent=next to, advantageous=helpful, alter=change,
    anticipate=expect, apparent=clear, appropriate=right, approximately=about, ascertain=find out,
    assist=help, attain=reach, attempt=try, beneficial=helpful, cease=stop, commence=start,
    component=part, comprise=make up, conceal=hide, consequently=so, considerable=large,
    constitute=make up, construct=build, crucial=key, deduce=work out, demonstrate=show,
    depict=show, designate=name, determine=find, detrimental=harmful, diminish=get smaller,
    disclose=show, eliminate=remove, elucidate=explain, employ=use, enable=let, encounter=meet,
    endeavour=try, endeavor=try, enhance=improve, ensure=make sure, enumerate=list,
    equivalent=equal, evident=clear, exceed=go above, excessive=too much, exclusively=only,
    exemplify=show, exhibit=show, facilitate=help, feasible=possible, fundamental=basic,
    furthermore=also, hence=so, hinder=slow down, identical=the same, illustrate=show,
    impede=slow down, implement=carry out, indicate=show, initial=first, initiate=start,
    insufficient=not enough, locate=find, maintain=keep, modify=change, moreover=also,
    necessitate=need, nevertheless=even so, notwithstanding=despite, numerous=many, obtain=get,
    optimal=best, perceive=see, plausible=likely, portion=part, possess=have, precede=come before,
    predominantly=mostly, primarily=mainly, principal=main, prior=earlier, procure=get,
    purchase=buy, remainder=rest, require=need, reside=live, retain=keep, simultaneously=together,
    solely=only, subsequent=later, subsequently=later, substantial=large, sufficient=enough,
    terminate=end, thereby=so, ubiquitous=everywhere, undergo=go through, utilise=use, utilize=use,
    verify=check, whereas=but""".split(",")
)
_OTHERS = """absence abstract abundant access accommodate accompany accordingly account achieve
    acknowledge activate activity adjust adverse advocate affect aggregate aid albeit allocate
    alternative alternate ambiguous amend analogous analogy analyse analyze analysis annual
    apparatus application apply appreciate approach arbitrary arise arrange aspect assemble assert
    assess assign associate assume assumption attach attribute augment available aware basis benefit
    bias brief capable capacity category categorize categorise challenge characteristic characterize
    characterise circumstance cite claim clarify classify classification coherent coincide
    collaborate collective combine compare comparison comparable compatible compensate compile
    complement complex complexity complicate compose composition comprehend comprehensive conceive
    concept conclude conclusion concurrent condition conduct confine confirm conform consecutive
    consensus consequence consider consist consistent constant constituent constrain constraint
    consult contemporary context continuous contradict contrary contrast contribute controversy
    conventional conversely conversion convert convey coordinate correlate correspond criteria
    criterion critical cumulative data decline decrease deficient define definite definition
    deliberate denote depend deplete derive describe description design despite detect develop
    development deviate device devise differ differentiate dimension discern discrepancy discrete
    display disrupt distinct distinction distinctive distinguish distort distribute diverse dramatic
    duration dynamic effect effective efficient elaborate elevate elicit emerge emphasis emphasize
    emphasise empirical encompass enormous entail entire entity environmental equip essential
    establish estimate evaluate eventual evidence examine exception exclude exert expand expansion
    expend explanation explicit exploit expose exposure extend extensive extent external extreme
    factor feature finite flexible fluctuate focus format formulate foundation framework frequently
    function generate gradual guarantee guideline highlight hypothesis hypotheses hypothesize
    hypothetical identify identification impact implication implicit imply impose incidence inclined
    incorporate increase independent indirect individual induce inevitable infer inference influence
    inherent innovate insight inspect instance integral integrate intense interact intermediate
    internal interpret interval intervene intricate intrinsic investigate invoke involve isolate
    issue justify justification likelihood likewise limitation logical magnitude major majority
    manifest manipulate manner marginal maximize maximise maximum mechanism mediate method
    methodology minimal minimize minimise minimum minor mitigate mode moderate modification monitor
    multiple mutual namely negligible nonetheless notable notion objective observe observation
    obvious occupy occur occurrence ongoing operate orient originate outcome outline overall overlap
    paradigm parameter partial participate particular perform permanent permit persist perspective
    pertain pertinent phase phenomenon phenomena pose postulate potential precise predict
    predominant preliminary presence presume prevalent prevent previous primary principle priority
    procedure proceed process profound progressive prohibit prolong prominent promote proportion
    propose proximity pursue qualitative quantify quantitative quantity random range rapid rational
    rationale readily reduce refine regardless region regulate reinforce relative relationship
    release relevant reliable reliance rely remote render represent research resemble resolve
    respective respond response restore restrict reveal reverse revise rigid role scenario scheme
    scope section segment select sequence sequential series shift significant signify similar
    simulate situate source specialize specialise specific specify speculate stable stabilize
    stabilise status straightforward strategy structure submit substantiate substitute successive
    suitable summary summarize summarise supplement surround susceptible sustain system systematic
    technique technology temporary tendency tentative theory theoretical thereafter transfer
    transform transition trend trigger typical ultimate underlie underlying undertake uniform unify
    unique valid variation variety various vary vast version via viable vicinity virtually visible
    vital vulnerable whereby wherein widespread withstand yield"""
# The stemmer joins these to a listed word, but they belong to a subject.
_STRANGERS = frozenset(
    """generation generator conductor conduction conductivity conductive composite induction
    transformer derivative integration primate environment numerator multiplication multiplier
    factorise factorize factorial""".split()
)
_PREFIXES = ("un", "non-", "non", "in", "im", "ir", "dis", "re", "inter")


def is_academic(word: str) -> bool:
    """
    >>> [is_academic(word) for word in ("Indicates", "inconsistent", "generator", "enzyme")]
    [True, True, False, False]
    """
    word = word.lower()
    roots = (word.removeprefix(prefix) for prefix in _PREFIXES)
    forms = (word, word.removesuffix("ly"), *(root for root in roots if len(root) > 5))
    return word.removesuffix("s") not in _STRANGERS and any(
        stem(form) in _stems() for form in forms
    )


def plainer(word: str) -> str | None:
    """A plainer word for it, or for the verb of which it is a form."""
    word = word.lower()
    bases = (word.removesuffix(end) + add for end in ("", "s", "ed", "ing") for add in ("", "e"))
    return next((_PLAINER[base] for base in bases if base in _PLAINER), None)


@cache
def _stems() -> frozenset[str]:
    return frozenset(map(stem, [*_PLAINER, *_OTHERS.split()]))
