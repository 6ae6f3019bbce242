#include <manx/content/archive.h>
#include <manx/content/hash.h>

#include "damage.h"
#include "zip_writer.h"

// The entry's text, or else the error.
static const char *text_in(MxBytes zip, const char *name) {
    MxArchive *archive = mx_archive_open_memory(zip, "a.zip");
    MxBytes bytes = {0};
    bool ok = archive && mx_archive_read(archive, mx_archive_find(archive, name), SIZE_MAX, &bytes);
    const char *text = ok ? test_format("%.*s", (int)bytes.size, (const char *)bytes.data) : mx_error();
    mx_bytes_free(&bytes);
    mx_archive_destroy(archive);
    return text;
}

static void each_makers_archive_reads_the_same(void **state) {
    const char *makers[] = {"git", "info-zip", "info-zip-64", "info-zip-streamed", "jar", "libarchive", "python"};
    for (int i = 0; i < MX_COUNT_OF(makers); i++) {
        const char *path = test_source_path(test_format("fuzz/inputs/zip/good-%s", makers[i]));
        MxBytes zip, inner;
        assert_ok(mx_file_read(path, SIZE_MAX, &zip));
        assert_true(mx_archive_is_recognized(zip));
        assert_string_equal(text_in(zip, "MAPS/CAFÉ.txt"), "hello");
        assert_string_equal(text_in(zip, "empty.txt"), "");
        assert_ok(mx_archive_read_path(test_format("%s/long.txt", path), 800, &inner));
        assert_int_equal(inner.size, 800);
        assert_memory_equal(inner.data + 792, "row row ", 8);
        mx_bytes_free(&inner);
        assert_false(mx_archive_read_path(test_format("%s/long.txt", path), 799, &inner));
        assert_error_contains("long.txt: larger than the limit of 799 bytes");
        MxArchive *archive = mx_archive_open(path);
        assert_int_equal(mx_archive_entry_count(archive), 3);
        mx_archive_destroy(archive);
        mx_bytes_free(&zip);
    }
}

static void names_from_windows_and_macos_are_understood(void **state) {
    MxBytes zip = MAKE_ZIP({"maps\\caf\x82.txt", "old"}, {"maps\\", ""}, {"__MACOSX/._b", "notes"}, {"b", "first"},
                           {"b", "second"}, {"link", "/etc/passwd", .attributes = 0xA1FF0000});
    assert_string_equal(text_in(zip, "maps/café.txt"), "old");
    assert_string_equal(text_in(zip, "B"), "second");
    assert_contains(test_log(), "a.zip: \"link\" is a symbolic link");
    MxArchive *archive = mx_archive_open_memory(zip, "a.zip");
    assert_int_equal(mx_archive_entry_count(archive), 3);
    assert_string_equal(mx_archive_entry(archive, 0).name, "maps/café.txt");
    assert_null(mx_archive_entry(archive, 3).name);
    mx_archive_destroy(archive);
}

static void an_archive_may_follow_a_program(void **state) {
    static ZipBuffer file;
    MxBytes zip = MAKE_ZIP({"a", "inside"});
    zip_put(&file, "MZ a program", 12);
    zip_put(&file, zip.data, zip.size);
    assert_string_equal(text_in(mx_bytes(file.data, file.size), "a"), "inside");
}

static void no_name_leads_out(void **state) {
    const char *names[] = {"../a", "a/../../b", "..\\a", "/etc/a", "\\a", "C:\\a", "c:a", "\\\\server\\share\\a", ".."};
    for (int i = 0; i < MX_COUNT_OF(names); i++)
        assert_contains(text_in(MAKE_ZIP({"fine", ""}, {names[i], ""}), "fine"), "leads out of the archive");
    assert_string_equal(text_in(MAKE_ZIP({"a/../..b", "in"}), "..b"), "in");
}

static void bombs_and_what_is_not_supported_are_refused_by_name(void **state) {
    MxBytes zeros = mx_bytes(mx_alloc(1, MX_ARCHIVE_BOMB_SIZE + 1), MX_ARCHIVE_BOMB_SIZE + 1);
    assert_contains(text_in(MAKE_ZIP({"a", .bytes = zeros}), "a"), "beyond the limit of 200 times");
    MxBytes some = mx_bytes(zeros.data, 1 << 20);
    assert_contains(text_in(MAKE_ZIP({"a", .bytes = some, .declared_size = 9}), "a"), "does not expand to the 9 bytes");
    mx_bytes_free(&zeros);
    assert_contains(text_in(MAKE_ZIP({"a", "x", .declared_size = 1 << 20}), "a"), "sizes do not agree");
    assert_contains(text_in(MAKE_ZIP({"a", "x"}, {"b", "x", .overlaps_first = true}), "a"), "overlaps");
    assert_contains(text_in(MAKE_ZIP({"a", "x", .flags = 1}), "a"), "a.zip/a: it is encrypted");
    assert_contains(text_in(MAKE_ZIP({"a", "x", .method = 14}), "a"), "compressed with LZMA");
    assert_contains(text_in(MAKE_ZIP({test_format("%01025d", 0), "x"}), "a"), "limit of 1024 bytes");
    MxBytes zip = MAKE_ZIP({"a", "x"});
    ((uint8_t *)zip.data)[zip.size - 22 - 47 + 16] ^= 1;
    assert_contains(text_in(zip, "a"), "CRC is wrong");
    assert_contains(text_in(mx_bytes(zip.data, zip.size - 1), "a"), "a.zip: not a zip archive, or a truncated one");
}

static bool read_all(MxBytes file) {
    MxArchive *archive = mx_archive_open_memory(file, "damaged");
    bool ok = archive != NULL;
    for (int i = 0; ok && i < mx_archive_entry_count(archive); i++) {
        MxBytes bytes;
        ok = mx_archive_read(archive, i, SIZE_MAX, &bytes);
        mx_bytes_free(&bytes);
    }
    mx_archive_destroy(archive);
    return ok;
}

static void damage_is_survived(void **state) {
    MxBytes zip = MAKE_ZIP({"a/b", "text text text text"}, {"c", ""});
    check_damage(read_all, zip, 2000);
    check_failed_allocations(read_all, zip);
}

// The expected values are from Python's hashlib: the digest of the digests of every length, across the paddings.
static void digests_match_another_implementation(void **state) {
    MxDigest (*const hashes[])(MxBytes) = {mx_md5, mx_sha1, mx_sha256};
    const char *const expected[] = {"ae04544ff84793b0d135abf0525f8774", "8b12ee1d73de5287db7fc3d864d1c732ac699e94",
                                    "615d67a99b8c846e1f0582dfe127019e93c33a66e89ced6a4f81f932c82ece87"};
    uint8_t message[200], joined[200 * 32];
    for (size_t i = 0; i < sizeof message; i++) message[i] = (uint8_t)(i * 7 + 3);
    for (int kind = 0; kind < MX_COUNT_OF(hashes); kind++) {
        size_t size = 0;
        for (size_t length = 0; length < sizeof message; length++) {
            MxDigest digest = hashes[kind](mx_bytes(length ? message : NULL, length));
            memcpy(joined + size, digest.bytes, digest.size);
            size += digest.size;
        }
        MxDigest whole = hashes[kind](mx_bytes(joined, size));
        assert_string_equal(whole.hex, expected[kind]);
    }
    assert_true(mx_crc32(mx_bytes("123456789", 9)) == 0xCBF43926);
    const char *const encoded[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9v/w=="};
    for (int size = 0; size < MX_COUNT_OF(encoded); size++) {
        char *text = mx_base64_encode(mx_bytes("foo\xFF", (size_t)size));
        assert_string_equal(text, encoded[size]);
        mx_free(text);
    }
}

TEST_MAIN(cmocka_unit_test(each_makers_archive_reads_the_same),
          cmocka_unit_test(names_from_windows_and_macos_are_understood),
          cmocka_unit_test(an_archive_may_follow_a_program), cmocka_unit_test(no_name_leads_out),
          cmocka_unit_test(bombs_and_what_is_not_supported_are_refused_by_name), cmocka_unit_test(damage_is_survived),
          cmocka_unit_test(digests_match_another_implementation))
