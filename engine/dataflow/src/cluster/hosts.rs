//! Reads the file that gives each process its address.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::Path;

use super::ClusterError;

pub struct Hosts {
    /// One for each process, in order.
    pub addresses: Vec<SocketAddr>,
    /// Of the addresses as written, since machines may resolve a name differently.
    pub digest: u64,
}

impl Hosts {
    /// `process` must be among them.
    pub fn read(path: &Path, process: usize) -> Result<Hosts, ClusterError> {
        let bytes = std::fs::read(path).map_err(|source| ClusterError::Unreadable { path: path.into(), source })?;
        let (text, mut addresses, mut written) = (String::from_utf8_lossy(&bytes), Vec::new(), Vec::new());
        for (line, entry) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let entry = entry.split('#').next().unwrap_or_default().trim();
            if !entry.is_empty() {
                let fault = |problem| ClusterError::Hosts { path: path.into(), line, problem };
                addresses.push(address(entry, &addresses).map_err(fault)?);
                written.push(entry);
            }
        }
        if process >= addresses.len() {
            return Err(ClusterError::NotListed { path: path.into(), process, listed: addresses.len() });
        }
        Ok(Hosts { addresses, digest: super::digest(written.join("\n").as_bytes()) })
    }

    /// The first address that other machines may reach.
    pub fn exposed(&self) -> Option<SocketAddr> {
        self.addresses.iter().copied().find(|address| !address.ip().to_canonical().is_loopback())
    }
}

fn address(entry: &str, earlier: &[SocketAddr]) -> Result<SocketAddr, String> {
    let is_host = |host: &str| !host.is_empty() && !host.contains([' ', '\t', '/']);
    let Some((_, port)) = entry.rsplit_once(':').filter(|(host, _)| is_host(host)) else {
        return Err(format!("expected HOST:PORT, not `{entry}`"));
    };
    if !port.parse::<u16>().is_ok_and(|port| port > 0) {
        return Err(format!("`{port}` is not a port from 1 to 65535"));
    }
    let mut found = entry.to_socket_addrs().map_err(|error| format!("cannot resolve `{entry}`: {error}"))?;
    let address = found.next().ok_or_else(|| format!("`{entry}` has no address"))?;
    if address.ip().to_canonical().is_unspecified() {
        return Err(format!("`{entry}` stands for every interface; give the address of one"));
    }
    match earlier.iter().position(|&other| other == address) {
        Some(process) => Err(format!("`{entry}` is already the address of process {process}")),
        None => Ok(address),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_off_loopback_exposes_the_cluster() {
        let exposed = |last: &str| {
            let addresses = ["127.0.0.1:1", last].map(|address| address.parse().unwrap()).to_vec();
            Hosts { addresses, digest: 0 }.exposed().is_some()
        };
        assert_eq!(["127.8.0.1:2", "[::1]:2", "[::ffff:127.0.0.1]:2"].map(exposed), [false; 3]);
        assert_eq!(["192.0.2.1:2", "[2001:db8::1]:2", "[::ffff:192.0.2.1]:2"].map(exposed), [true; 3]);
    }
}
