from game.platform.files import user_folder
from tests.support.tiled import layer, save_map


def test_a_map_in_a_read_only_folder_goes_to_the_users_and_its_walls_are_warned_of(window, tmp_path):
    (folder := tmp_path / "maps").mkdir()
    file = save_map(folder, layer("Walls", [1, 0, 0, 0, 0, 0]))
    folder.chmod(0o555)
    window.app.router.open_file(file)
    folder.chmod(0o755)
    assert "walls" in window.app.scene.title
    assert {path.name for path in (user_folder() / "scenarios").iterdir()} == {"map.toml", "map.png"}
