//! Mutates JSON a value at a time, so that most mutants get past its parser.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

use crate::{words, write_back};

pub fn mutate(buffer: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    match serde_json::from_slice::<Value>(&buffer[..size]) {
        Ok(mut whole) if random.u8(..10) > 0 => {
            let other = some_part(&mut whole, &mut random).clone();
            change(some_part(&mut whole, &mut random), other, &mut random);
            write_back(whole.to_string().as_bytes(), buffer, most)
        }
        _ => fuzzer_mutate(buffer, size, most),
    }
}

fn some_part<'a>(value: &'a mut Value, random: &mut Rng) -> &'a mut Value {
    let size = value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len())).unwrap_or(0);
    if size == 0 || random.u8(..8) == 0 {
        return value;
    }
    // Of two parts the longer is taken, since there is more in it to go wrong.
    let mut parts: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        other => other.as_object_mut().unwrap().values_mut().collect(),
    };
    let places = [random.usize(..size), random.usize(..size)];
    let place = places.into_iter().max_by_key(|&place| parts[place].to_string().len()).unwrap();
    some_part(parts.swap_remove(place), random)
}

fn change(value: &mut Value, other: Value, random: &mut Rng) {
    match (random.u8(..8), value) {
        (0, value) => *value = other,
        (_, Value::Bool(truth)) => *truth = !*truth,
        (1..6, Value::String(text)) if text.contains('\n') => {
            *text = words::mutate(text, random).unwrap_or_default()
        }
        (_, Value::String(text)) => *text = garbled(text),
        (way, Value::Array(items)) if !items.is_empty() => {
            let (a, b) = (random.usize(..items.len()), random.usize(..items.len()));
            match way {
                1 | 2 => items.truncate(a),
                3 => drop(items.remove(a)),
                4 => items.swap(a, b),
                5 => items.insert(a, other),
                _ => items.insert(a, items[b].clone()),
            }
        }
        (1..5, Value::Array(items)) => items.push(garbled("").into()),
        (way, Value::Object(fields)) => {
            let key = random.choice(fields.keys()).cloned().unwrap_or_default();
            let moved = if way < 4 { fields.remove(&key) } else { None };
            if way > 1 {
                fields.insert(
                    garbled(if way < 6 { &key } else { "" }),
                    moved.unwrap_or_else(|| number(random)),
                );
            }
        }
        (_, value) => *value = number(random),
    }
}

fn number(random: &mut Rng) -> Value {
    let near = random.i64(-2..400);
    let extremes =
        [json!(i64::MIN), json!(i64::MAX), json!(u64::MAX), json!(u32::MAX), json!(i32::MAX), json!(0.5)];
    random.choice(extremes).filter(|_| random.bool()).unwrap_or(json!(near))
}

fn garbled(text: &str) -> String {
    let mut bytes = [text.as_bytes(), &[0; 40]].concat();
    let most = bytes.len();
    let size = fuzzer_mutate(&mut bytes, text.len(), most);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}
