// Rate limits: a token bucket, and a fixed table of them for limits by address.
#pragma once

#include "common/base/net.h"
#include "protocol/transport/entropy.h"

// `burst` actions at once, then one each `interval`.
typedef struct Rate {
    Micros interval;
    int burst;
} Rate;

// Holds the time at which it will be full again, so all zeros is a full bucket.
typedef struct Bucket {
    Micros full_at;
} Bucket;

bool bucket_has_token(const Bucket *bucket, Rate rate, Micros now);
// False, taking nothing, if the bucket is empty.
bool bucket_take(Bucket *bucket, Rate rate, Micros now);
// Takes that many tokens, on credit if need be. Returns when they are covered: `now` or later.
Micros bucket_reserve(Bucket *bucket, Rate rate, int tokens, Micros now);

enum {
    ADDRESS_BUCKETS = 4096
};

// Memory stays flat however many addresses appear, because they may share a bucket. The hash is
// keyed, so nobody can choose whom they share with.
typedef struct AddressBuckets {
    uint8_t hash_key[16];
    Bucket buckets[ADDRESS_BUCKETS];
} AddressBuckets;

void address_buckets_init(AddressBuckets *table, Entropy *entropy);
// The bucket of the address's group (see address_group).
Bucket *address_bucket(AddressBuckets *table, const NetAddress *address);
