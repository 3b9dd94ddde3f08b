#include "protocol/transport/base32.h"

int base32_value(char character) {
    if (character >= 'A' && character <= 'Z') {
        return character - 'A';
    }
    if (character >= 'a' && character <= 'z') {
        return character - 'a';
    }
    if (character >= '2' && character <= '7') {
        return character - '2' + 26;
    }
    if (character == '0' || character == '8') {
        return (character == '0' ? 'O' : 'B') - 'A';
    }
    return -1;
}

void base32_encode(const uint8_t *bytes, size_t size, char *text) {
    uint32_t held = 0;
    int bits = 0;
    for (size_t i = 0; i < size; i++) {
        held = held << 8 | bytes[i];
        for (bits += 8; bits >= 5; bits -= 5) {
            *text++ = BASE32_ALPHABET[held >> (bits - 5) & 31];
        }
    }
    if (bits > 0) {
        *text++ = BASE32_ALPHABET[held << (5 - bits) & 31];
    }
    *text = '\0';
}

bool base32_decode(const char *text, uint8_t *bytes, size_t size) {
    uint32_t held = 0;
    int bits = 0;
    for (size_t i = 0; i < BASE32_LENGTH(size); i++) {
        int value = base32_value(text[i]);
        if (value < 0) {
            return false;
        }
        held = held << 5 | (uint32_t)value;
        bits += 5;
        if (bits >= 8) {
            bits -= 8;
            *bytes++ = (uint8_t)(held >> bits);
        }
    }
    return (held & ((1U << bits) - 1)) == 0;
}
