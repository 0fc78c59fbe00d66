//! A bad network, in memory: it loses messages, delays them and swaps their order.

use std::cell::RefCell;
use std::rc::Rc;

use fastrand::Rng;
use ggrs::{Message, NonBlockingSocket};

const LOSS: f64 = 0.2;
const MOST_POLLS_LATE: u32 = 8;

/// Messages on their way to one peer, each with the number of polls that it has yet to wait.
type Inbox = Rc<RefCell<Vec<(u32, Message)>>>;

/// The address of a peer is its player's number.
pub struct Socket {
    other: usize,
    inbox: Inbox,
    outbox: Inbox,
    rng: Rng,
}

pub fn pair(seed: u64) -> [Socket; 2] {
    let inboxes = [Inbox::default(), Inbox::default()];
    [0, 1].map(|own| Socket {
        other: 1 - own,
        inbox: inboxes[own].clone(),
        outbox: inboxes[1 - own].clone(),
        rng: Rng::with_seed(2 * seed + own as u64),
    })
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, _: &usize) {
        if self.rng.f64() >= LOSS {
            self.outbox.borrow_mut().push((self.rng.u32(1..=MOST_POLLS_LATE), message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let mut inbox = self.inbox.borrow_mut();
        inbox.iter_mut().for_each(|(wait, _)| *wait -= 1);
        let arrived = inbox.extract_if(.., |(wait, _)| *wait == 0);
        arrived.map(|(_, message)| (self.other, message)).collect()
    }
}
