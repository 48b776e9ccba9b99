fn main() -> std::process::ExitCode {
    sabretache_cli::main()
}
