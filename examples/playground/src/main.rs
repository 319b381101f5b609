//! Compiles the kernel to WebAssembly, puts it beside the page, and serves that folder.

use std::net::Ipv4Addr;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::http::HeaderValue;
use axum::http::header::CACHE_CONTROL;
use clap::Parser;
use tokio::net::TcpListener;
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds the playground, and serves it to this machine alone.
#[derive(Parser)]
struct Options {
    /// The port to listen on, or 0 for any that is free
    #[arg(long, default_value_t = 8016)]
    port: u16,
    /// Stop once the folder web/ is ready for any static host
    #[arg(long, conflicts_with = "port")]
    build_only: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let site = root.join("web");
    if options.build_only {
        build(root, &site)?;
        println!("The playground is in {}", site.display());
        return Ok(());
    }
    // Before the build, so that nobody waits for it only to be refused.
    let port = options.port;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .await
        .with_context(|| format!("cannot listen on port {port}: choose another with --port"))?;
    build(root, &site)?;
    serve(listener, &site).await
}

fn build(root: &Path, site: &Path) -> Result<()> {
    let libraries = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    ensure!(
        Path::new(String::from_utf8(libraries.stdout)?.trim()).is_dir(),
        "Rust's WebAssembly target is missing: run `rustup target add {TARGET}`"
    );

    let status = Command::new(env!("CARGO"))
        .current_dir(root)
        .args(["build", "--release", "--package", "kernel"])
        .args(["--target", TARGET, "--target-dir", "target"])
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the kernel did not compile");

    Bindgen::new()
        .input_path(root.join("target").join(TARGET).join("release/kernel.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(site.join("wasm"))
}

async fn serve(listener: TcpListener, site: &Path) -> Result<()> {
    // Or a browser might go on running the kernel from before a change.
    let always_fresh =
        SetResponseHeaderLayer::overriding(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    let files = Router::new().fallback_service(ServeDir::new(site)).layer(always_fresh);
    println!("The playground is at http://{}/", listener.local_addr()?);
    Ok(axum::serve(listener, files).await?)
}
