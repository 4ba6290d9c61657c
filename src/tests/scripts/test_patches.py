"""Applying, refreshing and checking the series."""

import shutil

import pytest

from sandbox import change

NEW_FILE = "--- /dev/null\n+++ b/src/new.h\n@@ -0,0 +1 @@\n+new\n"
NEEDS_FUZZ = "--- a/src/a.cpp\n+++ b/src/a.cpp\n@@ -3,4 +3,5 @@\n other\n line 3\n+hook\n line 4\n line 5\n"


def dates(box):
    return {file.name: file.stat().st_mtime_ns for file in box.engine.rglob("*.cpp")}


@pytest.mark.parametrize("diff", [change("b", "x").replace("-b\n", "-other\n"), NEEDS_FUZZ], ids=["misfit", "fuzz"])
def test_a_patch_that_does_not_apply_is_named_and_the_next_try_recovers(prepared, diff):
    before = dates(prepared)
    prepared.write_patch("second", diff)
    assert "patches/second.patch does not apply" in prepared.fails("prepare-engine.sh")
    assert dates(prepared) == before

    prepared.write_patch("second", change("c", "mended"))
    prepared.succeeds("prepare-engine.sh")
    assert (prepared.engine / "src/c.cpp").read_text() == "mended\n"


def test_only_files_whose_text_changes_get_a_new_date(prepared):
    before = dates(prepared)
    prepared.write_patch("hook", change("c", "moved"))
    prepared.succeeds("prepare-engine.sh")
    assert (prepared.engine / "src/b.cpp").read_text() == "b\n"
    assert {name for name, date in dates(prepared).items() if date > before[name]} == {"b.cpp", "c.cpp"}
    assert dates(prepared)["a.cpp"] == before["a.cpp"]


def test_a_file_comes_and_goes_with_its_patch(prepared):
    prepared.write_patch("hook", NEW_FILE)
    prepared.succeeds("prepare-engine.sh")
    assert (prepared.engine / "src/new.h").exists()
    prepared.write_patch("hook", change("b", "hooked"))
    prepared.succeeds("prepare-engine.sh")
    assert not (prepared.engine / "src/new.h").exists()


def test_a_hand_edit_survives_a_change_to_another_file(prepared):
    (prepared.engine / "src/c.cpp").write_text("mine\n")
    prepared.write_patch("hook", change("b", "newer"))
    assert "src/c.cpp" in prepared.succeeds("prepare-engine.sh")
    assert (prepared.engine / "src/c.cpp").read_text() == "mine\n"
    assert (prepared.engine / "src/b.cpp").read_text() == "newer\n"


@pytest.mark.parametrize("recorded", [True, False])
def test_a_hand_edit_in_the_way_stops_the_update_until_it_is_moved(prepared, recorded):
    edited = prepared.engine / "src/b.cpp"
    edited.write_text("mine\n")
    prepared.write_patch("hook", change("b", "newer"))
    if not recorded:
        (prepared.root / "build/engine.record").unlink()
    assert "src/b.cpp" in prepared.fails("prepare-engine.sh")
    assert edited.read_text() == "mine\n"

    edited.unlink()
    prepared.succeeds("prepare-engine.sh")
    assert edited.read_text() == "newer\n"


def test_a_deleted_tree_is_made_again(prepared):
    shutil.rmtree(prepared.engine)
    prepared.succeeds("prepare-engine.sh")
    assert (prepared.engine / "src/b.cpp").read_text() == "hooked\n"


def test_a_refresh_keeps_the_header_and_leaves_nothing_to_prepare(prepared):
    (prepared.engine / "src/b.cpp").write_text("better\n")
    prepared.succeeds("refresh-patches.sh")
    assert (prepared.patches / "hook.patch").read_text() == "Subject: a hook\n\nThe reason.\n\n" + change("b", "better")
    assert prepared.succeeds("refresh-patches.sh") == ""
    assert prepared.succeeds("prepare-engine.sh") == ""


def test_a_changed_file_needs_a_patch_and_can_be_given_one(prepared):
    (prepared.engine / "src/new.h").write_text("new\n")
    assert "src/new.h" in prepared.fails("refresh-patches.sh")

    (prepared.patches / "extra.patch").write_text("Subject: extra\n\nWhy.\n")
    prepared.succeeds("refresh-patches.sh", "extra", "build/engine/src/new.h")
    assert (prepared.patches / "series").read_text() == "hook.patch\nextra.patch\n"
    assert (prepared.patches / "extra.patch").read_text() == "Subject: extra\n\nWhy.\n" + NEW_FILE
    assert "2 patches apply, and add 2 lines" in prepared.succeeds("check-patches.sh")


def test_a_file_given_to_another_patch_leaves_its_first(prepared):
    prepared.succeeds("refresh-patches.sh", "other", "src/b.cpp")
    assert "b.cpp" not in (prepared.patches / "hook.patch").read_text()
    assert (prepared.patches / "other.patch").read_text().endswith(change("b", "hooked"))


def test_a_refresh_does_not_undo_newer_patches(prepared):
    prepared.write_patch("hook", change("b", "pulled"))
    assert "patches have changed" in prepared.fails("refresh-patches.sh")
    assert "pulled" in (prepared.patches / "hook.patch").read_text()


@pytest.mark.parametrize(
    ("series", "header", "diff", "complaint"),
    [
        ("", "Subject: s\n\nWhy.\n", change("c", "x"), "second.patch is not in the series"),
        ("second.patch\n" * 2, "Subject: s\n\nWhy.\n", change("c", "x"), "more than once"),
        ("lost.patch\n", "Subject: s\n\nWhy.\n", change("c", "x"), "lost.patch, which does not exist"),
        ("second.patch\n", "Why.\n", change("c", "x"), "no Subject"),
        ("second.patch\n", "Subject: s\n\n", change("c", "x"), "no reason"),
        ("second.patch\n", "Subject: s\n\nWhy.\n", "", "changes nothing"),
        ("second.patch\n", "Subject: s\n\nWhy.\n", change("b", "x"), "more than one patch"),
        ("second.patch\n", "Subject: s\n\nWhy.\n", NEEDS_FUZZ, "does not apply"),
        ("second.patch\n", "Subject: s\n\nWhy.\n", NEW_FILE.replace("+1 @", "+1,600 @") + "+x\n" * 599, "adds 601"),
    ],
    ids=["unlisted", "twice", "lost", "subject", "reason", "empty", "shared", "fuzz", "long"],
)
def test_the_check_names_what_is_wrong(box, series, header, diff, complaint):
    box.write_patch("hook", change("b", "hooked"))
    box.write_patch("second", diff, header)
    (box.patches / "series").write_text("hook.patch\n" + series)
    assert complaint in box.fails("check-patches.sh")
