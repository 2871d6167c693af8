import pytest

from game.campaign.file.load import load_campaign
from game.errors import ScenarioError
from tests.support.files import save

CAMPAIGN = """kind = "campaign"
from = "the-descent"
[fight.mine]
rules = "zobo"
title = "Mine"
map = ["....", "...."]
at = [[0, 0], [0, 1], [1, 0], [1, 1]]
background = "map.png"
unit = [{ id = "rat", at = [3, 0], figure = "rat.png" }]
"""


def test_a_fight_that_names_a_picture_file_is_told_that_campaigns_read_none(tmp_path):
    with pytest.raises(ScenarioError) as caught:
        load_campaign(str(save(tmp_path, CAMPAIGN)))
    assert [each.line for each in caught.value.mistakes] == [8, 9]
    assert all("a campaign, which reads no picture files" in each.message for each in caught.value.mistakes)
