from page_types import PATH, page_types


def test_the_pages_types_are_those_that_python_declares():
    assert PATH.read_text(encoding="utf-8") == page_types(), "Run tests/helpers/page_types.py to write them again."
