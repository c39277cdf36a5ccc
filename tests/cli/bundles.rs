//! `coroner diagnose` on archives, and on files that are made to exhaust it.

use std::io::{self, Cursor, Read};

use flate2::{Compression, write::GzEncoder};
use serde_json::json;

use super::{diagnose::*, *};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn header(name: &str, size: u64, kind: tar::EntryType) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_size(size);
    header.set_entry_type(kind);
    header.set_cksum();
    header
}

fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in files {
        archive.append(&header(name, content.len() as u64, tar::EntryType::Regular), *content).unwrap();
    }
    archive.into_inner().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name.replace('/', "\\"), zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_bundle_gives_what_its_folder_gives() {
    let (pod, packed_log) = (failed_pod().to_string(), gzip(LOG.as_bytes()));
    let stamped: String = LOG.lines().map(|line| format!("2026-03-10T09:58:08.123456789Z {line}\n")).collect();
    let dumped = format!("==== START logs for container main of pod shop/loader ====\n{LOG}");
    let layouts: [&[(&str, &[u8])]; 5] = [
        &[
            ("POD.JSON", pod.as_bytes()),
            ("logs/shop/loader/main.LOG.GZ", &packed_log),
            ("__MACOSX/._POD.JSON", b"kind: ["),
        ],
        &[("pod.json.txt", pod.as_bytes()), ("logs/shop/loader/main.txt", LOG.as_bytes())],
        &[
            ("./logs/shop/loader/main.log.gz", &packed_log),
            ("./objects.json", pod.as_bytes()),
            ("./._objects.json", b"kind: ["),
        ],
        &[("dump/shop/pods.json", pod.as_bytes()), ("dump/shop/loader/logs.txt", dumped.as_bytes())],
        &[
            ("gather/namespaces/shop/pods/loader/loader.yaml", pod.as_bytes()),
            ("gather/namespaces/shop/pods/loader/main/main/logs/current.log", stamped.as_bytes()),
            ("gather/namespaces/shop/pods/loader/main/main/logs/previous.log", b""),
            ("gather/namespaces/shop/pods/other/main/main/logs/current.log", b"permission denied"),
        ],
    ];
    let expected = diagnose(case(), JSON).stdout;
    for files in layouts {
        assert_eq!(diagnose(folder(files), JSON).stdout, expected);
        for (name, bytes) in [("a.tar", tar(files)), ("a.tar.gz", gzip(&tar(files))), ("a.zip", zip(files))] {
            let saved = folder(&[(name, &bytes)]);
            for ran in [diagnose(saved.path().join(name), JSON), diagnose(&saved, JSON), piped(&bytes, JSON)] {
                assert_eq!((ran.code, &ran.stdout, &*ran.stderr), (0, &expected, ""), "{name} of {}", files[0].0);
            }
            assert_eq!(saved.path().read_dir().unwrap().count(), 1);
        }
    }
}

#[test]
fn what_comes_before_the_damage_is_diagnosed_and_the_check_fails() {
    let pod = failed_pod().to_string();
    let whole = tar(&[("../pod.json", pod.as_bytes()), ("inner.zip", b"PK"), ("big.bin", &[7; 4000])]);
    let ran = piped(&whole[..whole.len() - 3000], &["--check", "-o", "json"]);
    assert_eq!((ran.code, causes(&ran).len()), (2, 1));
    assert!(
        ran.stderr.contains("is damaged or cut short") && ran.stderr.contains("inner.zip is not opened"),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_hidden_folder_is_read_when_it_is_packed_and_padding_is_no_damage() {
    let packed = gzip(&tar(&[(".debug/pod.json", failed_pod().to_string().as_bytes())]));
    let ran = piped([&packed[..], &[0; 9000]].concat(), JSON);
    assert_eq!((ran.code, causes(&ran).len(), &*ran.stderr), (0, 1, ""));
    let mut flipped = packed.clone();
    flipped[packed.len() - 6] ^= 1;
    assert!(piped(flipped, JSON).stderr.contains("is damaged"));
}

#[test]
fn an_archive_that_cannot_be_read_is_named_with_the_reason() {
    let packed = gzip(&tar(&[("pod.json", failed_pod().to_string().as_bytes())]));
    let unreadable: [(&str, &[u8], &str); 4] = [
        ("a.tgz", b"<html>403 Forbidden</html>\n", "a.tgz: is no zip, tar or gzipped tar"),
        ("a.tar.xz", b"\xfd7zXZ\0", "a.tar.xz: is no zip, tar or gzipped tar"),
        ("a.tgz", &packed[..40], "a.tgz: is cut short"),
        ("a.zip", &zip(&[("inner.tgz", &packed)]), "inner.tgz: is not opened"),
    ];
    for (name, bytes, reason) in unreadable {
        let saved = folder(&[(name, bytes)]);
        let (named, found) = (diagnose(saved.path().join(name), &[]), diagnose(&saved, &[]));
        assert!(named.code == 2 && named.stdout.is_empty() && named.stderr.contains(reason), "{}", named.stderr);
        assert!(found.code == 2 && found.stderr.contains("is not opened"), "{}", found.stderr);
    }
}

#[cfg(target_os = "linux")]
fn under_caps(name: &str, bytes: &[u8], mebibytes: usize) -> Ran {
    let saved = folder(&[(name, bytes)]);
    let script = format!("ulimit -d {}; ulimit -t 120; exec \"$@\"", mebibytes << 10);
    run("/bin/sh", &["-c", &script, "-", CORONER, "diagnose", saved.path().join(name).to_str().unwrap()], b"")
}

#[test]
#[cfg(target_os = "linux")]
fn dense_objects_are_refused_within_ten_times_their_size() {
    let mut pod = failed_pod();
    pod["spec"]["more"] = "HERE".into();
    let dense = pod.to_string().replace("\"HERE\"", &format!("[{}0]", "{\"\":0},".repeat(700_000)));
    let ran = under_caps("pod.json", dense.as_bytes(), 50);
    assert!(ran.code == 2 && ran.stderr.contains("Pod loader is left out: it has more fields"), "{}", ran.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn an_oversized_object_is_named_and_the_rest_are_diagnosed() {
    let mut huge = failed_pod();
    huge["metadata"] = json!({"name": "huge", "namespace": "shop", "annotations": {"a": "a".repeat(17 << 20)}});
    let ran = under_caps("pods.json", format!("{huge}\n{}", failed_pod()).as_bytes(), 170);
    assert!(ran.code == 2 && ran.stderr.contains("Pod huge is left out: it is larger than"), "{}", ran.stderr);
    assert!(ran.stdout.contains("pod/loader"), "{}", ran.stdout);
}

#[test]
#[cfg(target_os = "linux")]
fn dense_events_and_keys_are_refused_in_little_memory() {
    let rows: String = (0..100_000).map(|number| format!("1s Normal A pod/p{number} m\n")).collect();
    let keys: String = (0..101_000).map(|number| format!("k{number}: 0\n")).collect();
    for (name, bytes, reason) in [
        ("events.txt", rows.into_bytes(), "more rows than the limit"),
        ("pod.yaml", format!("kind: Pod\n{keys}").into_bytes(), "more keys than the limit"),
    ] {
        let ran = under_caps(name, &bytes, 50);
        assert!(ran.code == 2 && ran.stderr.contains(reason), "{name}: {}", ran.stderr);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn of_very_many_failures_the_newest_are_reported_in_bounded_memory() {
    let row =
        |number: usize| format!("{number}s Warning Evicted pod/p{number} The node was low on resource: memory.\n");
    let ran = under_caps("events.txt", (0..3500).map(row).collect::<String>().as_bytes(), 100);
    assert!(ran.code == 2 && ran.stderr.contains("more failures are left out"), "{}", ran.stderr);
    assert!(ran.stdout.contains("pod/p0 ") && !ran.stdout.contains("pod/p3499 "));
}

#[test]
#[cfg(target_os = "linux")]
fn a_bomb_is_refused_in_little_memory() {
    // Each further gzip member adds a kilobyte, and unpacks to a mebibyte.
    let mut mebibyte = Vec::new();
    io::repeat(b'a').take(1 << 20).read_to_end(&mut mebibyte).unwrap();
    let filling = gzip(&mebibyte);
    let bomb = |name, kind| [gzip(header(name, 8000 << 20, kind).as_bytes()), filling.repeat(600)].concat();
    let bombs = [
        (bomb("././@LongLink", tar::EntryType::GNULongName), "is damaged"),
        (bomb("a.bin", tar::EntryType::Regular), "unpacks to more than the limit"),
    ];
    for (bytes, reason) in bombs {
        let ran = under_caps("a.tgz", &bytes, 50);
        assert!(ran.code == 2 && ran.stderr.contains(reason), "{}", ran.stderr);
    }
}

#[test]
fn of_very_many_containers_the_failed_one_is_read() {
    let mut pod = failed_pod();
    let names = (0..300).map(|number| format!("c{number}"));
    let well = names.clone().map(|name| json!({"name": name, "state": {"terminated": {"exitCode": 0}}}));
    pod["status"]["containerStatuses"].as_array_mut().unwrap().splice(0..0, well);
    pod["spec"]["containers"].as_array_mut().unwrap().extend(names.map(|name| json!({"name": name})));
    let ran = piped(pod.to_string(), &["--check"]);
    assert!(ran.code == 1 && ran.stdout.contains("Container main exited with code 1"), "{}", ran.stdout);
    assert!(ran.stderr.contains("only the 100 that look worst are read"), "{}", ran.stderr);
}
