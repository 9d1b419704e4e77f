fn main() -> std::process::ExitCode {
    burnish::main()
}
