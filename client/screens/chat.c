#include "client/screens/chat.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#define NAME_HEIGHT 20.0f
#define PLATE_MARGIN 4.0f

static Color speaker_color(const RoomState *room, const ChatLine *line) {
    const MemberInfo *member = room_state_member(room, line->from);
    return line->from == 0 ? THEME_WARNING : theme_seat_color(member ? member->seat : NO_SEAT);
}

void chat_draw_lines(App *app, Rect area, int count) {
    const ClientState *state = session_state(app->session);
    TextStyle body = {.size = 15, .color = THEME_TEXT};
    canvas_push(app->canvas);
    canvas_clip(app->canvas,
                (Rect){area.x - PLATE_MARGIN, area.y, area.w + 2 * PLATE_MARGIN, area.h});
    for (int i = state->chat_count - 1; i >= 0 && count-- > 0 && area.h > 0; i--) {
        const ChatLine *line = &state->chat[i];
        Rect text = cut_bottom(&area, measure_paragraph(app->canvas, area.w, body, line->text), 0);
        // A party's miniatures may lie behind it.
        Rect plate = {text.x - PLATE_MARGIN, text.y - NAME_HEIGHT, text.w + 2 * PLATE_MARGIN,
                      text.h + NAME_HEIGHT};
        draw_rect(app->canvas, plate, 6, color_fade(THEME_PANEL, 0.92f));
        text.h = 0;
        draw_paragraph(app->canvas, text, body, line->text);
        TextStyle name = {.size = 13, .color = speaker_color(&state->room, line), .bold = true};
        draw_label(app->canvas, cut_bottom(&area, NAME_HEIGHT, 8), name, "%s",
                   line->from == 0 ? "Announcement" : line->name);
    }
    canvas_pop(app->canvas);
}

bool chat_field(App *app, Chat *chat, Rect rect) {
    TextField field = {.text = chat->draft, .capacity = sizeof chat->draft};
    bool entered = ui_text_field(app->ui, rect, "Say something", field);
    if (entered && chat->draft[0]) {
        client_chat(session_client(app->session), chat->draft);
        chat->draft[0] = '\0';
    }
    return entered;
}

void chat_panel(App *app, Chat *chat, Rect area) {
    draw_panel(app->canvas, area);
    Rect inside = rect_inset(area, UI_GAP);
    const Binding *binding = &app->preferences.bindings.of[ACTION_CHAT];
    if (!ui_is_typing(app->ui)) {
        ui_hint(app->ui, key_label(binding->keys[0]), NULL, "Chat");
    }
    if (ui_take_binding(app->ui, binding)) {
        ui_focus_next(app->ui);
    }
    chat_field(app, chat, cut_bottom(&inside, UI_ROW, UI_GAP));
    // Esc leaves the box, and not the room.
    if (ui_is_typing(app->ui) && ui_take(app->ui, UI_BACK)) {
        ui_drop_focus(app->ui);
    }
    inside = rect_inset(inside, 4);
    if (session_state(app->session)->chat_count == 0) {
        TextStyle style = {.size = 15, .color = THEME_FAINT, .align = ALIGN_CENTER};
        draw_label(app->canvas, inside, style, "No messages yet");
    }
    chat_draw_lines(app, inside, CHAT_LOG_LINES);
}
