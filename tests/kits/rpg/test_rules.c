// Data, inventory, scripts, shops, dialogue and animation.
#include "support/test.h"

#include <manx/rpg.h>

#include <limits.h>
#include <math.h>
#include <string.h>

static const char DATA[] =
    "# Comments and blank lines are skipped.\n\n"
    "[shop stall]\noffer.potion =\noffer.key = 30 if quest herbs done\n"
    "[item gold]\nstack = 2147483647\n"
    "[Item Potion]\nName = Tonic #9\nstack = 5\nprice = 10\nuse = take potion; add hp 3\nuse_if = hp < 6\nweight = "
    "0.5\n"
    "[item key]\nstack = 1\n"
    "[quest herbs]\ntitle = Herbs\nstep.gather = Find them.\nstep.return = Go back.\n"
    "[sheet person]\nimage = a\nframe = 16 24\nclip.walk.down = 0 1\nclip.walk.right = 2 3\nclip.hit = 4 5 fps 2 once\n"
    "[sheet elder]\nlike = person\nimage = b\nclip.walk.down = 9\n";

static MxRpgData *data;
static MxRpgState *progress;
static MxInventory *bag;
static const MxItem *gold, *potion, *key;

static MxRpgData *decode_data(const char *text) {
    return mx_rpg_data_decode(&(MxRpgFile){"game.data", mx_bytes(text, strlen(text))}, 1);
}

static MxDialogue *decode_dialogue(const char *text) {
    return mx_dialogue_decode(mx_bytes(text, strlen(text)), "a.dialogue", data);
}

static int set_up(void **state) {
    data = decode_data(DATA);
    assert_ok(data);
    progress = mx_rpg_state_create(data, 3);
    bag = mx_rpg_state_inventory(progress);
    gold = mx_rpg_data_item(data, "gold");
    potion = mx_rpg_data_item(data, "POTION");
    key = mx_rpg_data_item(data, "key");
    return 0;
}

static int tear_down(void **state) {
    mx_rpg_state_destroy(progress);
    mx_rpg_data_destroy(data);
    return 0;
}

static void records_are_read_and_mistakes_placed(void **state) {
    float weight = 0;
    assert_string_equal(potion->name, "Tonic #9");
    assert_true(mx_rpg_record_float(potion->record, "weight", 0, 1, &weight) && weight == 0.5f);
    const char *cases[][2] = {
        {"name = x", "game.data:1: expected \"[kind id]\""},
        {"[item a]\r\n\r\nstack = 0", "game.data:3: stack is \"0\""},
        {"[item a]\nprice = 99999999999", ":2: price"},
        {"[item a]\nname = x\nNAME = y", ":3: \"name\" is already given on line 2"},
        {"[item a]\n[item A]", ":2: [item a] is already defined at game.data:1"},
        {"[item two words]", "should be one word"},
        {"[item a]\nuse = give b", ":2: there is no item \"b\""},
        {"[item gold]\n[shop s]\noffer.gold = 5 coins", ":3: an offer is"},
        {"[sheet s]\nlike = s", ":2: there is no earlier sheet"},
        {"[sheet s]\nimage = a\nframe = 8 8\nclip.walk.north = 1", ":4: \"north\" is not a facing"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_null(decode_data(cases[i][0]));
        assert_error_contains(cases[i][1]);
    }
}

static void bad_quantities_change_nothing(void **state) {
    mx_rpg_state_reset(progress);
    assert_ok(mx_inventory_add(bag, potion, 7) && mx_inventory_add(bag, gold, 5));
    assert_true(bag->slots[0].count == 5 && bag->slots[1].count == 2);
    const int bad[] = {0, -1, INT_MIN, INT_MAX, 8};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) {
        assert_false(mx_inventory_add(bag, potion, bad[i]) || mx_inventory_remove(bag, potion, bad[i]));
    }
    assert_false(mx_inventory_add(bag, key, 1) || mx_inventory_add(bag, NULL, 1) || mx_inventory_move(bag, 0, 3));
    assert_int_equal(mx_inventory_count(bag, potion), 7);
    assert_ok(mx_inventory_remove(bag, potion, 3));
    assert_null(bag->slots[1].item);
    assert_false(mx_inventory_add(bag, gold, INT_MAX - 4)); // it would fit the slots, but not the count
    assert_ok(mx_inventory_move(bag, 0, 2));
    assert_true(bag->slots[0].item == gold && bag->slots[0].count == 5 && bag->slots[2].count == 4);
}

static void conditions_read_what_effects_write(void **state) {
    mx_rpg_state_reset(progress);
    assert_ok(mx_rpg_state_apply(
        progress, "set met; set hp = 2; add hp -1; give potion 6; quest herbs gather; emit Sound bell 2;"));
    const char *holding[] = {"",
                             "MET",
                             "not gone",
                             "hp=1",
                             "hp >= 1 and hp != 2",
                             "has potion 6 and room key",
                             "quest herbs active",
                             "quest herbs gather",
                             "met or gone and gone",
                             "not has key and not quest herbs new"};
    const char *failing[] = {"gone", "hp > 1", "has potion 7", "room key 2", "quest herbs done", "met and gone"};
    for (int i = 0; i < MX_COUNT_OF(holding); i++) assert_true(mx_rpg_state_test(progress, holding[i]));
    for (int i = 0; i < MX_COUNT_OF(failing); i++) assert_false(mx_rpg_state_test(progress, failing[i]));
    assert_string_equal(test_log(), "");
    const char *malformed[] = {"hsa potion", "has sword",         "has potion 0", "met and",
                               "hp >",       "quest herbs eaten", "not"};
    for (int i = 0; i < MX_COUNT_OF(malformed); i++) assert_false(mx_rpg_check_condition(data, malformed[i]));

    MxRpgEvent event;
    assert_true(mx_rpg_state_next_event(progress, &event) && event.type == MX_RPG_EVENT_TYPE_GIVE && event.number == 6);
    assert_true(mx_rpg_state_next_event(progress, &event) && event.type == MX_RPG_EVENT_TYPE_QUEST);
    assert_true(mx_rpg_state_next_event(progress, &event) && strcmp(event.text, "bell 2") == 0);
    assert_false(mx_rpg_state_apply(progress, "clear met; take potion; quest herbs done; give key 3"));
    assert_true(mx_rpg_state_test(progress, "met and has potion 6 and quest herbs gather"));
    assert_false(mx_rpg_state_next_event(progress, &event));
    assert_true(mx_rpg_state_use_item(progress, potion) && mx_rpg_state_use_item(progress, potion));
    assert_false(mx_rpg_state_use_item(progress, potion));
    assert_ok(mx_rpg_state_apply(progress, "add hp 2147483647"));
    assert_int_equal(mx_rpg_state_flag(progress, "hp"), INT_MAX);
}

static void a_trade_is_whole_or_refused(void **state) {
    mx_rpg_state_reset(progress);
    const MxShop *shop = mx_rpg_data_shop(data, "stall");
    assert_ok(mx_rpg_state_apply(progress, "give gold 150"));
    assert_false(mx_shop_buy(shop, progress, 1, 1) || mx_shop_buy(shop, progress, 0, 11) ||
                 mx_shop_buy(shop, progress, 0, -1) || mx_shop_buy(shop, progress, 0, INT_MAX) ||
                 mx_shop_buy(shop, progress, 2, 1));
    assert_ok(mx_shop_buy(shop, progress, 0, 15)); // the last coin frees the third slot
    assert_false(mx_shop_sell(shop, progress, potion, 1));
    assert_ok(mx_shop_sell(shop, progress, potion, 5));
    assert_true(mx_inventory_count(bag, gold) == 25 && mx_inventory_count(bag, potion) == 10);
}

static const char TALK[] = "== elder\n"
                           "[if quest herbs active] -> again\n"
                           "Elder: Hello: you.\n"
                           "[if met] Elder: Never shown.\n"
                           "* [do quest herbs gather] Yes. -> again\n"
                           "* [if has key] Hidden. -> end\n"
                           "* [do take gold 5] Pay.\n"
                           "* Look.\n"
                           "It reads\\: go\\naway.\n"
                           "== again ==\n"
                           "[do give key] Elder: Take this. -> end\n"
                           "== loop\n-> loop\n"
                           "== empty\n";

static const MxDialogueLine *next_line(MxConversation *talk) {
    mx_conversation_advance(talk);
    return mx_conversation_line(talk);
}

static void a_conversation_branches(void **state) {
    mx_rpg_state_reset(progress);
    MxDialogue *dialogue = decode_dialogue(TALK);
    assert_ok(dialogue);
    MxConversation talk = {.speed = INFINITY};
    assert_ok(mx_conversation_start(&talk, dialogue, NULL, progress));
    const MxDialogueLine *line = next_line(&talk); // it waits for a choice
    assert_string_equal(line->speaker, "Elder");
    assert_string_equal(line->text, "Hello: you.");
    assert_true(line->choice_count == 3 && !line->choices[1].enabled);
    assert_false(mx_conversation_choose(&talk, 1) || mx_conversation_choose(&talk, 3) ||
                 mx_conversation_choose(&talk, -1));
    assert_ok(mx_conversation_choose(&talk, 2));
    assert_string_equal(line->text, "It reads: go\naway.");
    assert_null(next_line(&talk));
    assert_null(next_line(&talk));
    assert_ok(mx_conversation_start(&talk, dialogue, "Elder", progress) && mx_conversation_choose(&talk, 0));
    assert_true(mx_rpg_state_test(progress, "has key and quest herbs gather"));

    assert_ok(mx_rpg_state_apply(progress, "give key 2") && mx_conversation_start(&talk, dialogue, "elder", progress));
    assert_null(mx_conversation_line(&talk));
    MxRpgEvent event = {0};
    while (mx_rpg_state_next_event(progress, &event)) continue;
    assert_int_equal(event.type, MX_RPG_EVENT_TYPE_REFUSED);
    assert_true(mx_conversation_start(&talk, dialogue, "empty", progress) && !mx_conversation_line(&talk));
    assert_true(mx_conversation_start(&talk, dialogue, "loop", progress) && !mx_conversation_line(&talk));
    assert_contains(test_log(), "a.dialogue:13: the dialogue loops");
    assert_false(mx_conversation_start(&talk, dialogue, "nowhere", progress));
    mx_dialogue_destroy(dialogue);
    dialogue = decode_dialogue("");
    assert_true(mx_conversation_start(&talk, dialogue, NULL, progress) && !mx_conversation_line(&talk));
    mx_dialogue_destroy(dialogue);
}

static void the_typewriter_shows_whole_characters(void **state) {
    MxDialogue *dialogue = decode_dialogue("\xEF\xBB\xBFZo\xC3\xAB: \xC3\xA9\xE6\x97\xA5"
                                           "e\xCC\x81\xF0\x9F\x98\x80!\r\nAt 10:30.\r\n");
    MxConversation talk = {.speed = 2};
    assert_ok(mx_conversation_start(&talk, dialogue, NULL, progress));
    const size_t revealed[] = {0, 2, 2, 5, 5, 8, 8, 12};
    for (int i = 0; i < MX_COUNT_OF(revealed); i++) {
        assert_int_equal(mx_conversation_update(&talk, 0.25f), i % 2);
        assert_int_equal(mx_conversation_line(&talk)->revealed, revealed[i]);
    }
    assert_int_equal(next_line(&talk)->revealed, 13);
    assert_string_equal(next_line(&talk)->text, "At 10:30.");
    mx_dialogue_destroy(dialogue);
}

static void a_full_width_colon_names_a_speaker(void **state) {
    const char *cases[][3] = {
        {"花子：こんにちは", "花子", "こんにちは"}, {"花子：See: this", "花子", "See: this"},
        {"Ann: 注意：熱い", "Ann", "注意：熱い"},   {"時刻は１０：３０", "", "時刻は１０：３０"},
        {"注意\\：熱い", "", "注意：熱い"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        MxDialogue *dialogue = decode_dialogue(cases[i][0]);
        MxConversation talk = {0};
        assert_ok(mx_conversation_start(&talk, dialogue, NULL, progress));
        assert_string_equal(mx_conversation_line(&talk)->speaker, cases[i][1]);
        assert_string_equal(mx_conversation_line(&talk)->text, cases[i][2]);
        mx_dialogue_destroy(dialogue);
    }
}

static void dialogue_mistakes_are_found_at_load(void **state) {
    const char *cases[][2] = {
        {"A: hi\n\n* Go -> nowhere", "a.dialogue:3: there is no label \"nowhere\""},
        {"== a\n== A", ":2: the label \"a\" is already on line 1"},
        {"[if has sword] A: hi", ":1: there is no item \"sword\""},
        {"[do give gold -5]", "expected a whole number from 1"},
        {"[do set a set b]", "expected a whole number"},
        {"[if met A: hi", "has no ]"},
        {"* Pay [do take gold]", "go before the text"},
        {"* -> end", "no text"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_null(decode_dialogue(cases[i][0]));
        assert_error_contains(cases[i][1]);
    }
}

static void damaged_text_never_crashes(void **state) {
    MxRandom random = mx_random(4);
    int played = 0;
    for (int i = 0; i < 2000; i++) {
        char *text = (char *)test_format("%s", i % 2 ? TALK : DATA);
        text[mx_random_int(&random, 0, (int)strlen(text))] = "\n []=*:;\\-0\xC3"[mx_random_int(&random, 0, 13)];
        mx_rpg_data_destroy(decode_data(text));
        MxDialogue *dialogue = decode_dialogue(text);
        MxConversation talk = {0};
        mx_rpg_state_reset(progress);
        played += dialogue && mx_conversation_start(&talk, dialogue, NULL, progress);
        for (int step = 0; step < 9; step++) {
            if (!mx_conversation_choose(&talk, mx_random_int(&random, 0, 4))) mx_conversation_advance(&talk);
        }
        mx_dialogue_destroy(dialogue);
    }
    assert_in_range(played, 100, 1000);
}

static void clips_follow_the_facing(void **state) {
    MxSpriteAnimator animator = {.sheet = mx_rpg_data_sheet(data, "elder")};
    assert_true(mx_sprite_animator_play(&animator, "walk", MX_FACING_UP_LEFT) && animator.flip);
    mx_sprite_animator_update(&animator, 0.13f);
    assert_true(mx_sprite_animator_play(&animator, "walk", MX_FACING_RIGHT) && !animator.flip);
    assert_int_equal(mx_sprite_animator_frame(&animator), 3);
    mx_sprite_animator_update(&animator, 0.13f);
    assert_int_equal(mx_sprite_animator_frame(&animator), 2);
    assert_true(mx_sprite_animator_play(&animator, "walk", MX_FACING_DOWN) && mx_sprite_animator_frame(&animator) == 9);
    assert_false(mx_sprite_animator_play(&animator, "fly", MX_FACING_DOWN));
    assert_true(mx_sprite_animator_play(&animator, "hit", MX_FACING_LEFT) &&
                !mx_sprite_animator_is_finished(&animator));
    mx_sprite_animator_update(&animator, 5);
    assert_true(mx_sprite_animator_is_finished(&animator) && mx_sprite_animator_frame(&animator) == 5);
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(records_are_read_and_mistakes_placed),
               cmocka_unit_test(bad_quantities_change_nothing), cmocka_unit_test(conditions_read_what_effects_write),
               cmocka_unit_test(a_trade_is_whole_or_refused), cmocka_unit_test(a_conversation_branches),
               cmocka_unit_test(the_typewriter_shows_whole_characters),
               cmocka_unit_test(a_full_width_colon_names_a_speaker),
               cmocka_unit_test(dialogue_mistakes_are_found_at_load), cmocka_unit_test(damaged_text_never_crashes),
               cmocka_unit_test(clips_follow_the_facing))
