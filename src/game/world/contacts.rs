//! The contacts of a list of pairs, with those of circles found a batch at a time.

use super::{Form, Table, WorldView};
use crate::query::circles::{Circles, Contacts, FEWEST, PAIRS};
use crate::{Circle, Contact, Shape, Slot};

pub struct InBatches<'a, 'b, G, T, Keep> {
    view: WorldView<'a, G, T, Keep>,
    batches: core::slice::Chunks<'b, (u32, u32)>,
    batch: &'b [(u32, u32)],
    /// `None` until a batch is long enough to need them, since they are slow to clear.
    contacts: Option<Contacts>,
    /// A bit for each pair of the batch that may have a contact, and has not been given.
    left: u64,
}

impl<'a, 'b, G: AsRef<[Slot]>, T: Table, Keep: Fn(u32) -> bool + Copy>
    InBatches<'a, 'b, G, T, Keep>
{
    #[inline]
    pub fn new(view: WorldView<'a, G, T, Keep>, pairs: &'b [(u32, u32)]) -> Self {
        Self { view, batches: pairs.chunks(PAIRS), batch: &[], contacts: None, left: 0 }
    }

    #[inline]
    fn circle(&self, id: u32) -> Option<&'a Circle> {
        match &self.view.get(id)?.form {
            Form::Shape(Shape::Circle(circle)) => Some(circle),
            _ => None,
        }
    }

    #[inline(never)]
    fn singly(&self, a: u32, b: u32) -> Option<Contact> {
        self.view.contact(a, b)
    }

    /// Reading a whole batch before any is worked on also lets its cache misses overlap.
    #[inline(never)]
    fn start_batch(&mut self) -> Option<()> {
        self.batch = self.batches.next()?;
        if self.batch.len() < FEWEST {
            (self.contacts, self.left) = (None, (1 << self.batch.len()) - 1);
            return Some(());
        }
        let mut circles = Circles::NONE;
        for (i, &(a, b)) in self.batch.iter().enumerate() {
            if let Some(pair) = self.circle(a).zip(self.circle(b)) {
                circles.set(i, pair.into());
            }
        }
        self.left = circles
            .contacts(self.batch.len(), self.contacts.get_or_insert_with(|| Contacts::UNKNOWN));
        Some(())
    }
}

impl<G: AsRef<[Slot]>, T: Table, Keep: Fn(u32) -> bool + Copy> Iterator
    for InBatches<'_, '_, G, T, Keep>
{
    type Item = (u32, u32, Contact);

    /// Each round uses up a pair or a batch.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let i = self.left.trailing_zeros() as usize;
            let Some(&(a, b)) = self.batch.get(i) else {
                self.start_batch()?;
                continue;
            };
            self.left &= self.left - 1;
            if let Some(contact) = self.contacts.as_ref().and_then(|known| known.get(i)) {
                return Some((a, b, contact));
            } else if let Some(contact) = self.singly(a, b) {
                return Some((a, b, contact));
            }
        }
    }
}
