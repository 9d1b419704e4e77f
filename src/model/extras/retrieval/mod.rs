//! Finds code that resembles the code in hand, by embeddings.

mod chunk;
#[cfg(test)]
mod tests;
mod vectors;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Embedder, afford};
use crate::model::context::{Repository, Subject};
use crate::model::prompt::Data;
use crate::redact::Known;
use crate::telemetry::interrupt;
use chunk::{Chunk, Key};
use vectors::{VectorFile, Vectors, dimensions, dot, unit};

const BATCH: usize = 16;
/// The most work that a killed process loses.
const CHECKPOINT: Duration = Duration::from_secs(20);
const MOST_MATCHES: usize = 5;
/// No model means "related" by a lower cosine.
const LEAST_COSINE: f32 = 0.5;
/// Some models put all texts close together. So a match must also cover this share of the way from
/// the cosine of unrelated code to 1.
const LEAST_LEAD: f32 = 0.35;

/// The members of a repository, each with its vector.
pub(crate) struct Index {
    members: Vec<(Subject, Key)>,
    vectors: Vectors,
    secrets: Arc<Known>,
}

impl Index {
    /// Embeds what `folder` has no vector for. What was embedded is kept there even on a failure.
    pub(crate) fn build(
        repository: &Repository,
        embedder: &dyn Embedder,
        folder: &Path,
    ) -> Result<Self, String> {
        let (mut members, mut texts) = (Vec::new(), BTreeMap::new());
        for member in repository.members() {
            interrupt::check().map_err(|stop| stop.to_string())?;
            let Chunk { key, text } = Chunk::of(&member.code.text, &repository.secrets);
            if !text.is_empty() {
                texts.insert(key, text);
                members.push((member, key));
            }
        }

        let file = VectorFile::new(folder, &embedder.identity());
        let mut vectors = file.read();
        let is_current = vectors.keys().eq(texts.keys());
        if !is_current {
            vectors.retain(|key, _| texts.contains_key(key));
            let filled = fill(&mut vectors, &texts, embedder, &file);
            file.write(&vectors);
            filled?;
        }
        Ok(Self { members, vectors, secrets: Arc::clone(&repository.secrets) })
    }

    /// The members most like `subject`, best first, each whole and all within `tokens`.
    pub(crate) fn related(
        &self,
        subject: &Subject,
        embedder: &dyn Embedder,
        mut tokens: u32,
    ) -> Result<Vec<Data>, String> {
        let others = self.members.iter().filter(|(member, _)| !overlap(member, subject));
        if others.clone().next().is_none() {
            return Ok(Vec::new());
        }
        let Some(wanted) = self.vector_of(subject, embedder)? else { return Ok(Vec::new()) };
        let mut ranked: Vec<_> = others
            .filter_map(|(member, key)| Some((dot(&wanted, self.vectors.get(key)?), member, key)))
            .collect();
        ranked.sort_by(|left, right| right.0.total_cmp(&left.0));

        // Among a handful of members, none can be taken for unrelated.
        let unrelated = ranked.get(ranked.len() * 3 / 4).filter(|_| ranked.len() >= 4);
        let unrelated = unrelated.map_or(0.0, |(cosine, ..)| *cosine);
        let least = LEAST_COSINE.max(unrelated + LEAST_LEAD * (1.0 - unrelated));

        let mut taken: Vec<(&Subject, &Key)> = Vec::new();
        let mut found = Vec::new();
        for (_, member, key) in ranked.into_iter().take_while(|(cosine, ..)| *cosine >= least) {
            if taken.iter().any(|(other, other_key)| *other_key == key || overlap(other, member)) {
                continue;
            }
            let data = Data { kind: "related code", ..member.code.clone() };
            if afford(&mut tokens, &data) {
                taken.push((member, key));
                found.push(data);
            }
            if found.len() == MOST_MATCHES {
                break;
            }
        }
        Ok(found)
    }

    /// A class or a file is the mean of its members, since a chunk would hold only its start.
    fn vector_of(
        &self,
        subject: &Subject,
        embedder: &dyn Embedder,
    ) -> Result<Option<Vec<f32>>, String> {
        let chunk = Chunk::of(&subject.code.text, &self.secrets);
        if let Some(vector) = self.vectors.get(&chunk.key) {
            return Ok(Some(vector.clone()));
        }
        let is_part = |member: &Subject| {
            overlap(member, subject) && subject.code.text.contains(&member.code.text)
        };
        let parts = self.members.iter().filter(|(member, _)| is_part(member));
        let sum = parts
            .filter_map(|(_, key)| self.vectors.get(key).cloned())
            .reduce(|sum, part| sum.iter().zip(part).map(|(sum, part)| sum + part).collect());
        if sum.is_some() || chunk.text.is_empty() {
            return Ok(sum.and_then(unit));
        }
        let vector = embed(embedder, &[chunk.text])?.pop();
        if vector.as_ref().map(Vec::len) != dimensions(&self.vectors) {
            return Err(unusable("vectors of different sizes"));
        }
        Ok(vector)
    }
}

fn fill(
    vectors: &mut Vectors,
    texts: &BTreeMap<Key, String>,
    embedder: &dyn Embedder,
    file: &VectorFile,
) -> Result<(), String> {
    let mut missing: Vec<_> = texts.iter().filter(|(key, _)| !vectors.contains_key(*key)).collect();
    let (mut saved, mut is_first) = (Instant::now(), true);
    while !missing.is_empty() {
        interrupt::check().map_err(|stop| stop.to_string())?;
        let batch = missing.split_off(missing.len().saturating_sub(BATCH));
        let (keys, batch): (Vec<Key>, Vec<String>) =
            batch.into_iter().map(|(key, text)| (*key, text.clone())).unzip();
        let new = embed(embedder, &batch)?;
        if dimensions(vectors).is_some_and(|size| new.iter().any(|vector| vector.len() != size)) {
            if !is_first {
                return Err(unusable("vectors of different sizes"));
            }
            // The server now has another model under the same name.
            missing.extend(texts.iter().filter(|(key, _)| vectors.contains_key(*key)));
            vectors.clear();
        }
        is_first = false;
        vectors.extend(keys.into_iter().zip(new));
        if saved.elapsed() > CHECKPOINT {
            file.write(vectors);
            saved = Instant::now();
        }
    }
    Ok(())
}

fn embed(embedder: &dyn Embedder, texts: &[String]) -> Result<Vec<Vec<f32>>, String> {
    let vectors = embedder.embed(texts)?;
    if vectors.len() != texts.len() {
        return Err(unusable(&format!("{} vectors for {} texts", vectors.len(), texts.len())));
    }
    if !vectors.windows(2).all(|pair| matches!(pair, [a, b] if a.len() == b.len())) {
        return Err(unusable("vectors of different sizes"));
    }
    let units: Option<_> = vectors.into_iter().map(unit).collect();
    units.ok_or_else(|| unusable("a vector that is empty, zero or not a number"))
}

fn unusable(what: &str) -> String {
    format!(
        "The embedding model answered with {what}.\n\
         Name a model that is made for embeddings, or switch retrieval off."
    )
}

fn overlap(left: &Subject, right: &Subject) -> bool {
    left.path == right.path
        && left.range.start < right.range.end
        && right.range.start < left.range.end
}
