package dev.espalier.reflect.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ResourceLimitTest {
    @Test
    void thePropertyComesBeforeTheVariable() {
        assertThat(ResourceLimit.FILE_SIZE.value(null, null)).isEqualTo(1 << 30);
        assertThat(ResourceLimit.FILE_SIZE.value("", " 3m ")).isEqualTo(3 << 20);
        assertThat(ResourceLimit.FILE_SIZE.value("2K", "3M")).isEqualTo(2048);
        assertThat(ResourceLimit.FILE_SIZE.value("17", "junk")).isEqualTo(17);
    }

    @Test
    void aBadSettingIsNamed() {
        for (String bad : List.of("0", "-1", "1.5", "many", "2G", "9999999999G", "99999999999999999999")) {
            assertThatThrownBy(() -> ResourceLimit.FILE_SIZE.value(null, bad))
                    .hasMessageStartingWith("ESPALIER_LIMIT_FILE_SIZE is \"" + bad + "\", but must be a whole number")
                    .hasMessageContaining("from 1 to 2,147,483,631");
        }
    }

    @Test
    void aRefusalSaysHowToRaiseTheLimit() {
        assertThat(ResourceLimit.REQUEST_SIZE.refusal("the request"))
                .isEqualTo("the request is over the request-size limit of 64 MiB; raise it with"
                        + " -Despalier.limit.request-size=N or the environment variable ESPALIER_LIMIT_REQUEST_SIZE");
    }
}
