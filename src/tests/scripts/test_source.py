"""Getting and verifying the engine's source."""


def test_a_failed_download_is_named_and_the_next_try_recovers(box):
    away = box.upstream.rename(box.folder / "away")
    assert "could not download" in box.fails("prepare-engine.sh")
    assert list((box.root / "build").iterdir()) == []

    away.rename(box.upstream)
    box.succeeds("prepare-engine.sh")
    assert (box.engine / "src/b.cpp").read_text() == "b\n"


def test_a_download_with_the_wrong_checksum_is_not_cached(box):
    box.upstream.write_text("an error page")
    assert "Wrong checksum" in box.fails("prepare-engine.sh")
    assert not box.cached.exists()


def test_a_damaged_cache_is_replaced(box):
    box.cached.parent.mkdir(parents=True)
    box.cached.write_text("half a file")
    assert "Wrong checksum" in box.succeeds("prepare-engine.sh")
    assert box.cached.read_bytes() == box.upstream.read_bytes()


def test_the_cache_spares_a_download(box):
    box.cached.parent.mkdir(parents=True)
    box.upstream.rename(box.cached)
    assert "Downloading" not in box.succeeds("prepare-engine.sh")


def test_the_users_tarball_is_taken_from_a_relative_path(box):
    box.upstream.rename(box.folder / "my copy.tar.xz")
    assert "Downloading" not in box.succeeds("prepare-engine.sh", OPENTTD_TARBALL="my copy.tar.xz")


def test_the_users_wrong_tarball_is_refused_and_left_alone(box):
    mine = box.folder / "other.tar.xz"
    assert "not a file" in box.fails("prepare-engine.sh", OPENTTD_TARBALL=str(mine))
    mine.write_text("another release")
    assert "Wrong checksum" in box.fails("prepare-engine.sh", OPENTTD_TARBALL=str(mine))
    assert mine.read_text() == "another release"


def test_debians_source_package_comes_before_upstream(box):
    box.fake(
        "apt-get",
        f"""case "$*" in
            indextargets*) echo file:/mirror ;;
            *update) cp sources.list "{box.folder}" ;;
            *source*) mv "{box.upstream}" openttd_1.0.orig.tar.xz ;;
        esac""",
    )
    assert box.upstream.name not in box.succeeds("prepare-engine.sh")
    assert (box.folder / "sources.list").read_text().endswith(" file:/mirror suite main\n")


def test_upstream_stands_in_for_a_failing_mirror(box):
    box.fake("apt-get", '[ "$1" = indextargets ] && echo file:/mirror')
    box.succeeds("prepare-engine.sh")
    assert box.cached.read_bytes() == box.upstream.read_bytes()
