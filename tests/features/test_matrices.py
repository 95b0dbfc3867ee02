import numpy as np
import pytest
from scipy import sparse

from features.matrices import unit


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_unit_rows_keep_their_direction_and_an_empty_one_stays_empty(form):
    found = unit(form(np.array([[3, 4], [0, 0]], dtype=np.float32)))
    np.testing.assert_allclose(sparse.csr_array(found).toarray(), [[0.6, 0.8], [0, 0]], rtol=1e-6)
