"""Usage: perceptron_peer.py FILE SCORES

Prints the nanoseconds that scikit-learn's Perceptron takes for a score: the best of five fits of
about SCORES scores each. Reading the file is not timed, and shuffling and the stopping test are
off, all of which favours the peer.
"""
import sys
import time

import numpy
from sklearn.datasets import load_svmlight_file
from sklearn.linear_model import Perceptron

path, scores = sys.argv[1], int(sys.argv[2])
if path.endswith(".libsvm"):
    x, y = load_svmlight_file(path)
    x.indices, x.indptr = x.indices.astype(numpy.int32), x.indptr.astype(numpy.int32)
else:
    rows = numpy.loadtxt(path)
    x, y = numpy.ascontiguousarray(rows[:, :-1]), rows[:, -1]
epochs = scores // len(y)


def seconds_to_fit():
    start = time.perf_counter()
    Perceptron(max_iter=epochs, tol=None, shuffle=False).fit(x, y)
    return time.perf_counter() - start


print(min(seconds_to_fit() for _ in range(5)) * 1e9 / (epochs * len(y)))
