#include "common/run.hpp"
#include "pdsreach/session.hpp"

int main(int argc, char** argv) {
    pds::cli::run([&]() -> pds::cli::Exit {
        pds::reach::Session session{pds::reach::parse_request(argc, argv)};
        pds::cli::exit_now(session.run());
    });
}
