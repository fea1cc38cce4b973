"""TopicRank's top ten against pke's, given the same tokens and tags, on OneStopEnglish.

python benchmarks/pke_agreement.py      # where pke can be imported; it is not a dependency
"""

import time

import pke

from difficulty.concepts.topicrank import topicrank
from difficulty.corpora import onestop
from difficulty.text.analysis import analyse

DOCUMENTS = 50


def main() -> None:
    examples = onestop.load().examples
    shared = listed = 0
    ours = theirs = 0.0
    for example in examples[:: len(examples) // DOCUMENTS][:DOCUMENTS]:
        analysis = analyse(example.document.text)
        start = time.process_time()
        found = {keyphrase.text.lower() for keyphrase in topicrank(analysis)}
        middle = time.process_time()
        extractor = pke.unsupervised.TopicRank()
        tagged = [[(analysis.tokens[n], analysis.tags[n]) for n in s] for s in analysis.sentences]
        extractor.load_document(tagged, language="en")
        extractor.candidate_selection()
        extractor.candidate_weighting()
        expected = {phrase for phrase, _ in extractor.get_n_best(10)}
        ours, theirs = ours + middle - start, theirs + time.process_time() - middle
        shared, listed = shared + len(found & expected), listed + len(expected)
    print(f"{shared} of pke's {listed} phrases agree ({shared / listed:.1%})")
    print(f"{ours / DOCUMENTS * 1000:.1f} ms a document against {theirs / DOCUMENTS * 1000:.0f} ms")


if __name__ == "__main__":
    main()
