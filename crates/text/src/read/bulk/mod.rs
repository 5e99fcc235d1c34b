//! Reads boards that are laid out alike, with vector code.
//!
//! A [`Form`] is a layout. It has [`squeeze`] make each number one byte, and a [`Template`] then picks out the cells
//! and checks them by their [`weights`]. Labels that are words, and boxes, are read by [`words`] instead.
//! Whatever does not fit is left to the general reader, which words the errors.

mod cells;
mod form;
mod method;
mod squeeze;
mod template;
mod vector;
mod weights;
mod words;

pub(super) use form::{Form, Taken};
pub(super) use template::SLACK;
pub(crate) use template::Template;
