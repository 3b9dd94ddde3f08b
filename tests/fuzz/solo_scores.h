// The browser's scores.json, on a platform whose one file is in memory.
#pragma once

#define SOLO_SCORES_SEED                                                                           \
    ("{\"version\":1,\"duels\":{\"last\":\"ab\",\"name\":\"Ann\",\"wins\":3},\"runs\":[{\"id\":"   \
     "\"cd\",\"set\":\"Voyage\",\"difficulty\":0,\"team_size\":1,\"rules_version\":1,"             \
     "\"run_kind\":0,\"day\":0,\"names\":\"Ann\",\"score\":70,\"levels_cleared\":2},{}]}")

// Whatever the file holds, a run can be added to it, and what is then saved reads without a fault.
void solo_scores_check(const char *text);
