from rules.core.memo import memoised


def test_a_result_is_remembered_for_the_same_object_and_not_for_an_equal_one():
    asked = []

    @memoised
    def size(pieces):
        asked.append(pieces)
        return len(pieces)

    first, equal = ["Hunter"], ["Hunter"]
    assert [size(first), size(first), size(equal), size(pieces=first)] == [1, 1, 1, 1]
    assert len(asked) == 3


def test_a_new_object_never_gets_the_result_of_one_that_has_gone():
    total = memoised(sum)
    assert [total([number, 1]) for number in range(50)] == list(range(1, 51))
