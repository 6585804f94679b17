use std::fs;

use counterweight::project::{Source, write_atomically};

use super::{CAVE, remove, set};

#[test]
fn delete_save_undo_save_restores_every_byte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("洞窟 é.ron");
    fs::write(&path, CAVE).unwrap();
    let source = Source::open(&path).unwrap();
    let without = source.project().apply(&remove("actors.bat")).unwrap();
    source.save(&without, &path).unwrap();
    assert_eq!(Source::open(&path).unwrap().project(), &without);
    source.save(source.project(), &path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), CAVE);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cave.ron");
    fs::write(&path, CAVE).unwrap();
    let source = Source::open(&path).unwrap();
    let too_big = source.project().apply(&set("name", &"a".repeat(17 << 20))).unwrap();
    assert!(source.save(&too_big, &path).unwrap_err().to_string().contains("16 MiB"));

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let error = write_atomically(&path, b"new").unwrap_err();
    assert!(error.to_string().ends_with("cave.ron: it is read-only"), "{error}");
    assert_eq!(fs::read_to_string(&path).unwrap(), CAVE);
    assert!(write_atomically(folder.path().join("gone/cave.ron"), b"new").is_err());
}

#[test]
fn after_its_folder_is_removed_a_project_can_be_saved_elsewhere() {
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (path, elsewhere) = (first.path().join("cave.ron"), second.path().join("cave.ron"));
    fs::write(&path, CAVE).unwrap();
    let source = Source::open(&path).unwrap();
    let edited = source.project().with_value("constants.crit", "0.2").unwrap();
    first.close().unwrap();
    let error = source.save(&edited, &path).unwrap_err();
    assert_eq!(
        error.to_string(),
        format!("can't write {}: its folder isn't there", path.display())
    );
    source.save(&edited, &elsewhere).unwrap();
    assert_eq!(fs::read_to_string(elsewhere).unwrap(), CAVE.replace("0.10", "0.2"));
}

#[cfg(unix)]
#[test]
fn a_link_and_its_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (link, real) = (folder.path().join("link.ron"), folder.path().join("real.ron"));
    symlink("real.ron", &link).unwrap();
    write_atomically(&link, b"first").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomically(&link, b"second").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&real).unwrap(), b"second");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}
