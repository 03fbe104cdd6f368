//! The interface of the input description language. No description parses yet.
#![allow(missing_docs)]
use banrye_text::Phrase;
pub struct Rng;
impl Rng {
    pub fn new(_: u64, _: u64) -> Self {
        Rng
    }
    pub fn below(&mut self, _: u64) -> u64 {
        0
    }
    pub fn shuffle<T>(&mut self, _: &mut [T]) {}
}
#[derive(Clone)]
pub struct Description;
#[derive(Debug)]
pub struct Unbuilt;
impl Unbuilt {
    pub fn message(&self) -> Phrase {
        Phrase::verbatim("not built yet")
    }
    pub fn render(&self, _: &str, _: bool) -> String {
        self.message().to_string()
    }
}
pub type GenerateError = Unbuilt;
pub enum Size {
    UpTo(usize),
    Largest { shape: u32, values: usize },
}
pub const LARGEST_SHAPES: u32 = 3;
pub struct Enumeration;
impl Iterator for Enumeration {
    type Item = String;
    fn next(&mut self) -> Option<String> {
        None
    }
}
impl Enumeration {
    pub fn complete(&self) -> bool {
        false
    }
}
pub struct Cases;
impl Cases {
    pub fn single(&self) -> &Description {
        &Description
    }
    pub fn most(&self) -> usize {
        1
    }
    pub fn fewest(&self) -> usize {
        1
    }
    pub fn pack(&self, _: &[impl AsRef<str>]) -> String {
        String::new()
    }
    pub fn split(&self, _: &str) -> Option<Vec<String>> {
        None
    }
}
pub enum Probe {
    Fails,
    Passes,
    Stop,
}
impl Description {
    pub fn parse(_: &str) -> Result<Self, Unbuilt> {
        Err(Unbuilt)
    }
    pub fn checks(&self) -> &[String] {
        &[]
    }
    pub fn validate(&self, _: &str) -> Result<(), Unbuilt> {
        Err(Unbuilt)
    }
    pub fn canonical(&self, _: &str) -> Result<String, Unbuilt> {
        Err(Unbuilt)
    }
    pub fn generate(&self, _: &mut Rng, _: Size) -> Result<String, Unbuilt> {
        Err(Unbuilt)
    }
    pub fn enumerate(&self) -> Enumeration {
        Enumeration
    }
    pub fn count(&self) -> Option<u64> {
        None
    }
    pub fn boundaries(&self) -> Vec<String> {
        Vec::new()
    }
    pub fn cases(&self) -> Option<Cases> {
        None
    }
    pub fn shrink(&self, _: &str, _: &mut dyn FnMut(&str) -> Probe) -> Result<String, Unbuilt> {
        Err(Unbuilt)
    }
    pub fn compare(&self, _: &str, _: &str) -> Option<std::cmp::Ordering> {
        None
    }
}
