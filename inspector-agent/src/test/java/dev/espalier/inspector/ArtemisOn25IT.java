package dev.espalier.inspector;

import dev.espalier.inspector.testing.Jdks;
import java.io.IOException;
import java.nio.file.Path;

class ArtemisOn25IT extends ArtemisIT {
    @Override
    Path jdk() throws IOException {
        return Jdks.version(25);
    }
}
