//! The frontend.

pub fn lower(_source: &str) -> Result<crate::ir::Unit, crate::ExtractError> {
    Err(crate::ExtractError::Parser)
}
