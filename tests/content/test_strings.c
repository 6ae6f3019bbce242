#include "support/test.h"

#include <manx/content.h>
#include <manx/platform.h>

#include <string.h>

static const char POLISH[] =
    "#, fuzzy\nmsgid \"\"\nmsgstr \"\"\n\"Language: pl\\n\"\n"
    "\"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 \"\n\"|| n%100>=20) ? 1 : "
    "2);\\n\"\n"
    "\n#: main.c:3\r\nmsgid \"Open\"\r\nmsgstr \"Otwórz\\n\"\r\n\"\\\"to\\\"\"\r\n"
    "msgctxt \"door\"\nmsgid \"Open\"\nmsgstr \"Otwarte\"\n"
    "#, c-format, fuzzy\nmsgid \"Quit\"\nmsgstr \"Cicho\"\n"
    "msgid \"Empty\"\nmsgstr \"\"\n"
    "#, fuzzy\n#~ msgid \"Old\"\n#~ msgstr \"Stary\"\n"
    "msgid \"file\"\nmsgid_plural \"files\"\nmsgstr[0] \"plik\"\nmsgstr[1] \"pliki\"\nmsgstr[2] \"plików\"";

static const char SHEET[] = "key,en,pt-BR,pt,fr_FR,#notes\n"
                            "Plural-Forms,,,,nplurals=2; plural=n>1;\n"
                            "bus,Bus,Ônibus,Autocarro,,a vehicle\n"
                            ",,,\n# The shop,,\n"
                            "say, \"Say \"\"hi\"\",\r\nthen go \" ,a,b,c\n"
                            "cat[0],cat,,,chat\ncat[1],cats,,,chats";

static MxStringTable *decode(const char *text, const char *name, const char *language) {
    return mx_string_table_decode(mx_bytes(text, strlen(text)), name, language);
}

static void assert_text(const char *file, const char *language, const char *key, const char *text) {
    MxStringTable *table = decode(file, "a.csv", language);
    assert_ok(table);
    assert_string_equal(mx_string_table_get(table, key), text);
    mx_string_table_destroy(table);
}

static void a_po_file_has_contexts_and_plurals(void **state) {
    MxStringTable *table = decode(POLISH, "pl.PO", "");
    assert_ok(table);
    assert_string_equal(mx_string_table_language(table), "pl");
    assert_string_equal(mx_string_table_get(table, "Open"), "Otwórz\n\"to\"");
    assert_string_equal(mx_string_table_get(table, MX_STRING_IN_CONTEXT("door", "Open")), "Otwarte");
    assert_string_equal(mx_string_table_get(table, MX_STRING_IN_CONTEXT("shop", "Open")), "Open");
    assert_string_equal(mx_string_table_get(table, "Quit"), "Quit");
    assert_string_equal(mx_string_table_get(table, "Empty"), "Empty");
    assert_string_equal(test_log(), "pl.PO: translations marked fuzzy are left out: 1\n");
    for (int n = 0; n < 130; n++) {
        const char *form = n == 1 ? "plik" : n % 10 >= 2 && n % 10 <= 4 && n % 100 / 10 != 1 ? "pliki" : "plików";
        assert_string_equal(mx_string_table_get_plural(table, "file", "files", n), form);
    }
    assert_string_equal(mx_string_table_get_plural(table, "file", "files", INT32_MIN), "plików");
    assert_string_equal(mx_string_table_get_plural(table, "dog", "dogs", 1), "dog");
    assert_string_equal(mx_string_table_get_plural(table, "dog", "dogs", 0), "dogs");
    mx_string_table_destroy(table);
}

static void a_sheet_gives_the_nearest_language(void **state) {
    assert_text(SHEET, "PT_br", "bus", "Ônibus");
    assert_text(SHEET, "pt-AO", "bus", "Autocarro");
    assert_text(SHEET, "fr-CA", "say", "c");
    assert_text(SHEET, "fr", "bus", "Bus");
    assert_text(SHEET, "fry", "say", "Say \"hi\",\nthen go ");
    assert_text(SHEET, "", "none", "none");
    const char *const none[][2] = {{"fr", "chat"}, {"pt", "cats"}};
    for (int i = 0; i < MX_COUNT_OF(none); i++) {
        MxStringTable *table = decode(SHEET, "a.csv", none[i][0]);
        assert_string_equal(mx_string_table_get_plural(table, "cat", "", 0), none[i][1]);
        mx_string_table_destroy(table);
    }
    assert_string_equal(test_log(), "");
}

static void a_sheet_is_read_as_spreadsheets_save_it(void **state) {
    assert_text("\xEF\xBB\xBF\"id\";\"en\";\"de\"\r\nx;a, b;c, d\r\n", "de", "x", "c, d");
    assert_text("\ten\tde\rx\ta\tb;c\r", "de", "x", "b;c");
    assert_text("Our game,,,\n,,,\n,Key,en,German,de\n,x,a,b,c,,\n", "de", "x", "c");
    assert_contains(test_log(), "a.csv:3: the lines above");
    assert_contains(test_log(), "the column \"German\" is left out");
}

static void bad_files_get_their_place(void **state) {
    const char *const cases[][3] = {
        {"a.csv", "key,English\n", "a.csv:1: there is no header"},
        {"a.csv", "key,en\na,\"b\nc\"\nd,e, f\n", "a.csv:4: the row has more cells"},
        {"a.csv", "key,en\na,\"b\n", "a.csv:2: a quoted cell has no closing"},
        {"a.csv", "key,en\na,\"b\"c\n", "a.csv:2: there is more after"},
        {"a.csv", "key,en\n,b\n", "a.csv:2: the row has no key"},
        {"a.csv", "key,en\na,b\na,c\n", "a.csv:3: line 2 has the same key"},
        {"a.csv", "key,en\nPlural-Forms,plural=n ? 1\n", "a.csv:2: the plural rule"},
        {"a.csv", "key,en\nPlural-Forms,plural=(((((((((((((((((((((((((((((((((n)))))))))))))))))))))))))))))))))",
         "32 deep"},
        {"a.po", "msgid \"a\"\nmsgid \"b\"\n", "a.po:2: msgid is out of place"},
        {"a.po", "msgid \"a\"\n", "a.po:1: the last entry has no msgstr"},
        {"a.po", "msgid \"a\"\nmsgstr[16] \"b\"", "a.po:2: expected"},
        {"a.po", "msgid \"a\"\nmsgstr \"b\\", "a.po:2: unknown escape"},
        {"a.po", "msgid \"a\"\nmsgstr \"b", "a.po:2: the string has no closing"},
        {"a.po", "# nothing", "a.po: the file has no entries"},
        {"a.po", "\"a\"", "a.po:1: expected"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_null(decode(cases[i][1], cases[i][0], "en"));
        assert_error_contains(cases[i][2]);
    }
    char wide[8 + MX_STRING_TABLE_MAX_COLUMNS] = "key,en\n";
    memset(wide + 7, ',', MX_STRING_TABLE_MAX_COLUMNS);
    assert_null(decode(wide, "a.csv", "en"));
    assert_error_contains("a.csv:2: there are more columns");
}

static void a_failed_allocation_leaves_nothing(void **state) {
    for (int is_po = 0; is_po < 2; is_po++) {
        MxStringTable *table = NULL;
        for (int successes = 0; !table; successes++) {
            mx_memory_fail_after(successes);
            table = is_po ? decode(POLISH, "a.po", "") : decode(SHEET, "a.csv", "fr");
            assert_true(table ? successes > 2 : strstr(mx_error(), "memory") != NULL);
        }
        mx_memory_fail_after(-1);
        mx_string_table_destroy(table);
    }
}

static void the_manager_finds_a_languages_file_and_reloads_it(void **state) {
    test_write_text("data/text/pl_PL.po", POLISH);
    test_write_text("data/text.pot", "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n\"");
    test_write_text("data/sheet.csv", SHEET);
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("data")});
    const MxStringTable *polish = mx_content_load_string_table(content, "text", "pl");
    assert_ok(polish);
    assert_string_equal(mx_string_table_get(polish, "file"), "plik");
    assert_string_equal(mx_string_table_get(mx_content_load_string_table(content, "text", "de"), "file"), "file");
    assert_string_equal(mx_string_table_language(mx_content_load_string_table(content, "sheet", "fr")), "fr_FR");
    assert_string_equal(mx_string_table_language(mx_content_load_string_table(content, "sheet.csv", "ja")), "en");
    assert_null(mx_content_load_string_table(content, "absent", "pl"));
    test_write_text("data/text/pl_PL.po", "msgid \"file\"\nmsgstr \"pilnik\"");
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_string_equal(mx_string_table_get(polish, "file"), "pilnik");
    mx_content_destroy(content);
}

static void values_go_where_the_translator_put_them(void **state) {
    const char *values[] = {"Zoë", "{0}%s"};
    char line[64];
    assert_string_equal(mx_string_substitute("{1} {0}{{0}} {2} {x} %d {", values, 2, line, sizeof line),
                        "{0}%s Zoë{0} {2} {x} %d {");
    assert_string_equal(mx_string_substitute("{0}!", values, 2, line, 4), "Zo");
    assert_string_equal(mx_string_substitute("{0}!", values, 2, line, 5), "Zoë");
}

// It runs first, since SDL3 keeps the environment as it first saw it.
static void the_system_names_a_language(void **state) {
#if defined(__linux__)
    setenv("LANG", "pt_BR.UTF-8", 1);
    unsetenv("LANGUAGE");
    unsetenv("LC_ALL");
    char *language = mx_preferred_language();
    assert_string_equal(language, "pt-BR");
#else
    char *language = mx_preferred_language();
    assert_ok(language);
#endif
    mx_free(language);
}

TEST_MAIN(cmocka_unit_test(the_system_names_a_language), cmocka_unit_test(a_po_file_has_contexts_and_plurals),
          cmocka_unit_test(a_sheet_gives_the_nearest_language),
          cmocka_unit_test(a_sheet_is_read_as_spreadsheets_save_it), cmocka_unit_test(bad_files_get_their_place),
          cmocka_unit_test(a_failed_allocation_leaves_nothing),
          cmocka_unit_test(the_manager_finds_a_languages_file_and_reloads_it),
          cmocka_unit_test(values_go_where_the_translator_put_them))
