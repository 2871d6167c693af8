import pytest

from tests.support.files import EXAMPLES, fivefold


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.toml")), ids=lambda file: file.stem)
def test_an_example_gives_the_result_it_expects(file, capsys):
    assert "[expect]" in file.read_text("utf-8")
    ran = fivefold(capsys, "run", file)
    assert (ran.status, ran.err) == (0, "")


@pytest.mark.parametrize("command", ["check", "run"])
@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("refused/*.toml")), ids=lambda file: file.stem)
def test_a_refused_example_is_refused_with_the_words_on_its_first_line(file, command, capsys):
    words = file.read_text("utf-8").splitlines()[0].removeprefix("# refused:").split(",")
    ran = fivefold(capsys, command, file)
    assert (ran.status, ran.out) == (2, "")
    assert [word for word in words if word.strip() not in ran.err.replace(str(file), "")] == []
