//! The library's one clock. It is the standard one, but on bare WebAssembly, where that one panics.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use host::Instant;

/// `web-time` would do this, but then every build would need wasm-bindgen's command, which takes minutes to compile.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[allow(unsafe_code)]
mod host {
    use std::time::Duration;

    // SAFETY: the function is given no memory to touch.
    #[link(wasm_import_module = "graphgames")]
    unsafe extern "C" {
        /// Milliseconds since some fixed moment, as `performance.now` gives them.
        safe fn now() -> f64;
    }

    #[derive(Clone, Copy, Debug)]
    pub struct Instant(f64);

    impl Instant {
        pub fn now() -> Self {
            Self(now())
        }

        pub fn elapsed(&self) -> Duration {
            Duration::try_from_secs_f64((now() - self.0) / 1000.0).unwrap_or_default()
        }
    }
}
