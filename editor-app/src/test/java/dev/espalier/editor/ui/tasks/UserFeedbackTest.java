package dev.espalier.editor.ui.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserFeedbackTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            my (1).json:2:7: the scene is cut off | line 2, column 7: the scene is cut off
            my (1).json: the checksum is wrong    | the checksum is wrong
            my (1).json is cut off                | it is cut off
            my (1).json.bak is in the way         | my (1).json.bak is in the way
            bat.json:2:7: the prefab is cut off   | bat.json:2:7: the prefab is cut off
            """)
    void aFailureNamesItsFileOnce(String why, String expected) {
        assertThat(UserFeedback.withoutSubject(why, "Opening my (1).json")).isEqualTo(expected);
    }
}
