//! The decoder of `.ggproof` files. It must never panic, and must keep to its memory.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| drop(graphgames_check::verify_stream(data, 16 << 20, |_| true)));
