//! Reads the Sabre language: bytes to text, and text to a tree.

pub mod ast;
