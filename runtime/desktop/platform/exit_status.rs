//! How the program ends, when it is not with success.

/// The exit status when the cart is at fault.
pub const CART_AT_FAULT: u8 = 1;
/// The exit status for bad usage, or a file that cannot be read, cannot be written or is no cart.
pub const CANNOT_PROCEED: u8 = 2;
