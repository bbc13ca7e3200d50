//! An address as people type it, which may have its port in it.

use std::net::TcpListener;

use anyhow::{Context, ensure};

/// A machine's name or number, with its port if that is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub machine: String,
    pub port: Option<u16>,
}

impl Address {
    /// Reads `den`, `10.0.0.2:77`, `::1`, `[::1]` or `[::1]:77`. A host's screen shows the forms with a port.
    pub fn parse(typed: &str) -> anyhow::Result<Self> {
        let typed = typed.trim();
        let (machine, port) = match typed.rsplit_once(':') {
            Some((machine, port)) if !machine.contains(':') || machine.ends_with(']') => {
                (machine, Some(parse_port(port)?))
            }
            _ => (typed, None),
        };
        Ok(Self { machine: machine.trim_matches(['[', ']']).into(), port })
    }

    /// Adds a port that was given apart from the address. If both name one, they must agree.
    pub fn with_port(self, port: Option<u16>) -> anyhow::Result<Self> {
        if let Some((own, apart)) = self.port.zip(port) {
            ensure!(own == apart, "the address has port {own}, but -p gives {apart}: leave one of them out");
        }
        Ok(Self { port: self.port.or(port), ..self })
    }
}

pub fn parse_port(typed: &str) -> anyhow::Result<u16> {
    typed.trim().parse().ok().with_context(|| format!("{typed:?} is no port: expected a number up to 65535"))
}

pub fn listen(address: &str, port: u16) -> anyhow::Result<TcpListener> {
    TcpListener::bind((address, port)).with_context(|| format!("cannot listen on port {port} of {address:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_have_a_port_and_brackets() {
        for (typed, machine, port) in [
            (" 10.0.0.2:77 ", "10.0.0.2", Some(77)),
            ("den", "den", None),
            ("::1", "::1", None),
            ("[::1]", "::1", None),
            ("[::1]:77", "::1", Some(77)),
        ] {
            assert_eq!(Address::parse(typed).unwrap(), Address { machine: machine.into(), port });
        }
    }

    #[test]
    fn a_bad_port_and_two_that_differ_are_named() {
        assert!(Address::parse("den:70000").unwrap_err().to_string().contains("no port"));
        let with = |port| Address::parse("den:77").unwrap().with_port(Some(port));
        assert!(with(77).is_ok() && with(78).unwrap_err().to_string().contains("port 77, but -p gives 78"));
    }
}
