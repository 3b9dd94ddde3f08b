#include "client/screens/invitation.h"

#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

#define CARD_QR_SIZE 136.0f
#define LARGEST_QR_SIZE 400.0f
#define NO_SITE                                                                                    \
    "Browsers and phones cannot join: build the site with scripts/build-web, and host again."

// Another's server is taken to have the site.
static bool has_site(const Session *session) {
    return session_kind(session) != SERVER_HOSTED || session_host_addresses(session)->serves_site;
}

static void format_link(const Session *session, char text[INVITE_TEXT_SIZE]) {
    Invite invite = session_invite(session);
    (has_site(session) ? invite_format_link : invite_format)(&invite, text);
}

void copy_invite(App *app) {
    char link[INVITE_TEXT_SIZE];
    format_link(app->session, link);
    ui_copy(app->ui, "Invite", link);
}

static void choose_address(App *app, Rect *area) {
    const HostAddresses *addresses = session_host_addresses(app->session);
    if (addresses->count < 2) {
        return;
    }
    const char *names[MAX_HOST_ADDRESSES];
    int chosen = 0;
    for (int i = 0; i < addresses->count; i++) {
        names[i] = addresses->choices[i];
        chosen = strcmp(names[i], addresses->outside.host) == 0 ? i : chosen;
    }
    if (ui_choice(app->ui, cut_row(area), "Your address", &chosen, names, addresses->count)) {
        session_choose_address(app->session, chosen);
    }
}

void hosting_card(App *app, QrCode *code, Rect *area) {
    char link[INVITE_TEXT_SIZE];
    format_link(app->session, link);
    bool site = has_site(app->session);
    TextStyle style = {.size = 12, .color = THEME_ACCENT};
    float link_height = measure_paragraph(app->canvas, area->w - 2 * UI_GAP, style, link);
    float top_height = site ? CARD_QR_SIZE : 84;
    Rect card = cut_top(area, top_height + link_height + 3 * UI_GAP, UI_GAP);
    draw_panel(app->canvas, card);
    card = rect_inset(card, UI_GAP);
    Rect top = cut_top(&card, top_height, UI_GAP);
    if (site) {
        draw_qr_code(app->canvas, code, cut_left(&top, CARD_QR_SIZE, UI_GAP), link);
    }
    draw_label(app->canvas, cut_top(&top, 22, 4), style_strong(15),
               site ? "Scan to join" : "You are hosting");
    take_paragraph(app, &top, style_muted(13),
                   site ? "Phones on your Wi-Fi play in their browser." : NO_SITE);
    take_paragraph(app, &card, style, link);
}

void joining_card(App *app, QrCode *code, Rect area) {
    char link[INVITE_TEXT_SIZE];
    format_link(app->session, link);
    draw_panel(app->canvas, area);
    area = rect_inset(area, UI_GAP);
    bool site = has_site(app->session);
    bool wide = area.w > 1.5f * area.h;
    if (site) {
        draw_qr_code(app->canvas, code,
                     wide ? cut_left(&area, area.h, UI_GAP) : cut_top(&area, area.h - 74, 8), link);
    }
    cut_top(&area, site && wide ? area.h / 4 : 0, 0);
    TextStyle style = style_strong(TEXT_BODY);
    style.align = wide ? ALIGN_LEFT : ALIGN_CENTER;
    draw_heading(app->canvas, cut_top(&area, 24, 2), style, site ? "Scan to join" : "To join");
    link[strcspn(link, "#")] = '\0'; // it works without the server's key
    const char *address = SDL_strncmp(link, "http://", 7) == 0 ? link + 7 : link;
    style.size = TEXT_SMALL;
    style.color = THEME_ACCENT;
    cut_top(&area, draw_paragraph(app->canvas, area, style, address), 8);
    if (!site) {
        draw_paragraph(app->canvas, area,
                       (TextStyle){.size = 13, .color = THEME_MUTED, .align = style.align},
                       NO_SITE);
    }
}

static void frame(App *app, void *state) {
    const Session *session = app->session;
    char link[INVITE_TEXT_SIZE];
    format_link(session, link);
    Rect page = app_page(app, "Invite friends");
    if (!canvas_is_compact(app->canvas)) {
        page = rect_around(rect_center(page), 880, LARGEST_QR_SIZE + 60);
    }
    if (has_site(session)) {
        float size = fminf(canvas_is_upright(app->canvas) ? 264 : page.h, LARGEST_QR_SIZE);
        Rect column = ui_column(app->ui, &page, size);
        draw_qr_code(app->canvas, state, cut_top(&column, size, UI_GAP), link);
        ui_end_column(app->ui, &page, column);
    }
    draw_label(app->canvas, cut_top(&page, 32, 4), style_strong(TEXT_HEADING), "Room %s",
               session_state(session)->room.code);
    take_paragraph(app, &page, (TextStyle){.size = TEXT_SMALL, .color = THEME_ACCENT}, link);
    Rect row = cut_row(&page);
    Invite invite = session_invite(session);
    bool has_two_forms = has_site(session) && invite.scheme == SCHEME_BREAKOUT;
    if (ui_button(app->ui, has_two_forms ? rect_column(row, 0, 2) : row, "Copy invite",
                  BUTTON_PRIMARY)) {
        copy_invite(app);
    }
    if (has_two_forms &&
        ui_button(app->ui, rect_column(row, 1, 2), "Copy breakout://", BUTTON_PLAIN)) {
        invite_format(&invite, link);
        ui_copy(app->ui, "Invite", link);
    }
    choose_address(app, &page);
    take_paragraph(app, &page, style_muted(TEXT_SMALL),
                   has_site(session)
                       ? "The link opens in a browser. The desktop game takes it under Join."
                       : NO_SITE);
    if (session_kind(session) == SERVER_HOSTED) {
        char advice[160];
        snprintf(advice, sizeof advice,
                 "For friends outside your network, forward port %u, both UDP and TCP, and put "
                 "your public address in the link.",
                 invite.port);
        take_paragraph(app, &page, style_muted(TEXT_SMALL), advice);
    }
}

const Screen INVITE_SCREEN = {
    .title = "Invite",
    .state_size = sizeof(QrCode),
    .frame = frame,
};
