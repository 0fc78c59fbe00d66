//! A web server on the loopback interface, which behaves well or badly.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use crate::machine::release;

/// How the server answers.
#[derive(Clone, Copy, Debug)]
pub enum Upstream {
    Serves,
    ServesAnotherFile,
    CutsOff,
    Stalls,
    /// Sends a byte now and then, for a minute.
    Trickles,
    /// Sends far too much, and states no length.
    Floods,
    NotFound,
    Refuses,
}

pub struct Server {
    pub url: String,
    requests: Arc<AtomicUsize>,
    _port_keeper: Option<TcpStream>,
}

impl Server {
    pub fn start(upstream: Upstream) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut address = listener.local_addr().unwrap();
        let mut port_keeper = None;
        if let Upstream::Refuses = upstream {
            // Nothing listens on the near end of a connection, and no other server can take it.
            let stream = port_keeper.insert(TcpStream::connect(address).unwrap());
            address = stream.local_addr().unwrap();
        }

        let requests = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&requests);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                counter.fetch_add(1, Ordering::SeqCst);
                let _ = answer(&stream, upstream);
            }
        });
        Self { url: format!("http://{address}"), requests, _port_keeper: port_keeper }
    }

    pub fn requests(&self) -> usize {
        self.requests.load(Ordering::SeqCst)
    }
}

fn answer(mut stream: &TcpStream, upstream: Upstream) -> io::Result<()> {
    BufReader::new(stream).lines().map_while(Result::ok).find(String::is_empty);
    let release = release();
    let (status, length, body) = match upstream {
        Upstream::Serves => (200, release.len(), &release[..]),
        Upstream::ServesAnotherFile => (200, 5, &b"hello"[..]),
        Upstream::CutsOff | Upstream::Stalls => (200, release.len(), &release[..20]),
        Upstream::Trickles => return send_chunks(stream, 1, Duration::from_millis(60)),
        Upstream::Floods => return send_chunks(stream, 1 << 16, Duration::ZERO),
        Upstream::NotFound | Upstream::Refuses => (404, 0, &[][..]),
    };
    write!(stream, "HTTP/1.1 {status} \r\nContent-Length: {length}\r\n\r\n")?;
    stream.write_all(body)?;
    if let Upstream::Stalls = upstream {
        io::copy(&mut stream, &mut io::sink())?;
    }
    Ok(())
}

fn send_chunks(mut stream: &TcpStream, size: usize, pause: Duration) -> io::Result<()> {
    write!(stream, "HTTP/1.1 200 \r\nTransfer-Encoding: chunked\r\n\r\n")?;
    let chunk = format!("{size:x}\r\n{}\r\n", "-".repeat(size));
    for _ in 0..1000 {
        stream.write_all(chunk.as_bytes())?;
        thread::sleep(pause);
    }
    Ok(())
}
