// Base32 with the alphabet of RFC 4648 and no padding.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BASE32_ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
#define BASE32_LENGTH(size) (((size)*8 + 4) / 5)

// The value of a character in either case, or -1. The digits 0 and 8 are not in the alphabet, and
// are read as the O and B that they were mistaken for.
int base32_value(char character);
// Writes BASE32_LENGTH(size) characters and a terminator.
void base32_encode(const uint8_t *bytes, size_t size, char *text);
// Reads BASE32_LENGTH(size) characters. False unless they are what base32_encode could write.
bool base32_decode(const char *text, uint8_t *bytes, size_t size);
