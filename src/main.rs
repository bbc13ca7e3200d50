fn main() -> std::process::ExitCode {
    dragons_hollow::main()
}
