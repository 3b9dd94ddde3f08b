#include "protocol/transport/rate.h"

#include "common/base/address.h"
#include "protocol/transport/wire.h"

#include <sodium.h>
#include <string.h>

bool bucket_has_token(const Bucket *bucket, Rate rate, Micros now) {
    return now >= bucket->full_at - rate.interval * (rate.burst - 1);
}

bool bucket_take(Bucket *bucket, Rate rate, Micros now) {
    if (!bucket_has_token(bucket, rate, now)) {
        return false;
    }
    bucket->full_at = later_of(bucket->full_at, now) + rate.interval;
    return true;
}

Micros bucket_reserve(Bucket *bucket, Rate rate, int tokens, Micros now) {
    bucket->full_at = later_of(bucket->full_at, now) + rate.interval * tokens;
    return later_of(bucket->full_at - rate.interval * rate.burst, now);
}

void address_buckets_init(AddressBuckets *table, Entropy *entropy) {
    memset(table->buckets, 0, sizeof table->buckets);
    entropy_fill(entropy, table->hash_key, sizeof table->hash_key);
}

Bucket *address_bucket(AddressBuckets *table, const NetAddress *address) {
    NetAddress group = address_group(address);
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, group.ip, sizeof group.ip, table->hash_key);
    return &table->buckets[load_u32(hash) % ADDRESS_BUCKETS];
}
