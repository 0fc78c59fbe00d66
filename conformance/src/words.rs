use std::str::SplitWhitespace;

use anyhow::{Context, Result, anyhow, bail};
use chipmunk::{Bb, Vect, vect};

/// The words of one line that have not been read yet.
///
/// Each reading method takes `what` the word stands for, and fails with that in the message if the
/// word is missing or malformed.
#[derive(Clone, Debug)]
pub struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    /// The words of `line`, without its comment.
    pub fn new(line: &'a str) -> Self {
        Self(line.split_once('#').map_or(line, |(code, _)| code).split_whitespace())
    }

    /// Whether every word has been read.
    pub fn is_empty(&self) -> bool {
        self.0.clone().next().is_none()
    }

    /// Fails if a word is left.
    pub fn end(&mut self) -> Result<()> {
        match self.0.next() {
            Some(word) => bail!("expected the end of the line, but found {word:?}"),
            None => Ok(()),
        }
    }

    /// Reads a word.
    pub fn word(&mut self, what: &str) -> Result<&'a str> {
        self.0.next().with_context(|| format!("the line ends without {what}"))
    }

    /// Reads a word, and gives the value that `choices` pairs it with.
    pub fn choice<T: Copy>(&mut self, what: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.word(what)?;
        let found = choices.iter().find(|(name, _)| *name == word);
        found.map(|&(_, value)| value).with_context(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            format!("{word:?} is not {what}: expected one of {}", names.join(", "))
        })
    }

    /// Reads a decimal number, `inf` or `nan`.
    pub fn number(&mut self, what: &str) -> Result<f64> {
        let word = self.word(what)?;
        word.parse().map_err(|_| anyhow!("{what} must be a number, but is {word:?}"))
    }

    /// Reads two numbers.
    pub fn vect(&mut self, what: &str) -> Result<Vect> {
        Ok(vect(self.number(what)?, self.number(what)?))
    }

    /// Reads four numbers: left, bottom, right and top.
    pub fn bb(&mut self) -> Result<Bb> {
        let (low, high) =
            (self.vect("the lower left corner")?, self.vect("the upper right corner")?);
        Ok(Bb::new(low.x, low.y, high.x, high.y))
    }

    /// Reads a whole number that fits in `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self, what: &str) -> Result<T> {
        let word = self.word(what)?;
        let wide: i128 =
            word.parse().map_err(|_| anyhow!("{what} must be a whole number, but is {word:?}"))?;
        T::try_from(wide).map_err(|_| anyhow!("{what} is out of range: {word}"))
    }

    /// Reads a whole number as C does a condition.
    pub fn flag(&mut self, what: &str) -> Result<bool> {
        Ok(self.integer::<u8>(what)? != 0)
    }

    /// Reads a set of 32 bits. As in C, -1 has them all.
    pub fn bits(&mut self, what: &str) -> Result<u32> {
        let negative = self.0.clone().next().is_some_and(|word| word.starts_with('-'));
        if negative { self.integer(what).map(i32::cast_unsigned) } else { self.integer(what) }
    }
}
