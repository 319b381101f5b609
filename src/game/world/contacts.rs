//! The contacts of a list of pairs, with those of circles found a batch at a time.

use super::{Table, WorldView};
use crate::query::circles::{Circles, Contacts, FEWEST, PAIRS};
use crate::{Circle, Contact, Slot};

pub struct InBatches<'a, 'b, G, T, Keep> {
    view: WorldView<'a, G, T, Keep>,
    batches: core::slice::Chunks<'b, (u32, u32)>,
    batch: &'b [(u32, u32)],
    /// `None` if the batch has too few circles. Clearing them would be most of a short list's work.
    contacts: Option<Contacts>,
    /// A bit for each pair of the batch that may have a contact, and has not been given.
    /// Those past its end mean nothing.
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
        self.view.get(id)?.form.as_circle()
    }

    #[inline(never)]
    fn singly(&self, a: u32, b: u32) -> Option<Contact> {
        self.view.contact(a, b)
    }

    #[inline(never)]
    fn start_batch(&mut self) -> Option<()> {
        self.batch = self.batches.next()?;
        if self.solve_circles().is_none() {
            (self.contacts, self.left) = (None, u64::MAX);
        }
        Some(())
    }

    /// Solves the batch's pairs of circles, unless they are too few. Reading them all before any is
    /// worked on also lets their cache misses overlap.
    #[inline(always)]
    fn solve_circles(&mut self) -> Option<()> {
        let mut count = Some(self.batch.len()).filter(|&len| len >= FEWEST)?;
        let mut circles = Circles::NONE;
        for (i, &(a, b)) in self.batch.iter().enumerate() {
            match self.circle(a).zip(self.circle(b)) {
                Some(pair) => circles.set(i, pair.into()),
                None => count -= 1,
            }
        }
        (count >= FEWEST).then(|| {
            let contacts = self.contacts.get_or_insert_with(Contacts::new);
            self.left = circles.contacts(self.batch.len(), contacts);
        })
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
