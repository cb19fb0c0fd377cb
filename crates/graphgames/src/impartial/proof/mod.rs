//! Certificates, as `docs/certificates.md` specifies them.

pub(crate) mod json;
