import ntpath

from hypothesis import example, given
from hypothesis import strategies as st

from srmdrill.storage.student import Student, assign_labels, fold_name, make_file_name


def test_folding_ignores_accents_case_and_order_but_not_letters():
    assert fold_name("NÚÑEZ-ØST, José") == fold_name("Jose Nunez Ost")
    assert fold_name("Ann Lee") != fold_name("Anna Lee")
    assert fold_name("かき") != fold_name("がき")


def test_labels_are_unique():
    students = [Student("Ada", "1"), Student("ADA", "2"), Student("Bo", "3"), Student("Cy")]
    assert assign_labels(students, ["cy"]) == ["Ada (1)", "ADA (2)", "Bo", "Cy (2)"]


@given(st.text(max_size=80))
@example("aux.txt")
@example("COM¹")
@example("..")
def test_a_file_name_is_valid_on_every_platform(label):
    name = make_file_name(label)
    assert name and not ntpath.isreserved(name) and not name.startswith((".", "-"))
    assert not set(name) & set("/\\") and len(name.encode()) < 250
