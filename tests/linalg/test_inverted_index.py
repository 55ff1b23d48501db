import subprocess
import sys

# Numba is left with no place for its cache, as when the install and the home folder are read-only.
SCRIPT = """
from numba.core.caching import CacheImpl
CacheImpl._locator_classes.clear()

from scipy import sparse
from weakstrong.linalg.inverted_index import InvertedIndex
rows = sparse.csr_array([[3.0, 4.0]])
print(InvertedIndex(rows, rows, [0, 1]).dots([0]).support.item())
"""


def test_it_compiles_where_nothing_can_be_cached():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.stdout == "25.0\n", done.stderr
