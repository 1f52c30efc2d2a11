package dev.espalier.ecs;

import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The requirements that a reflection-based system has of the types it works on; see {@link WorldSystem.Inbox#require}.
 * Fields are those of the schema, by their stored names. Immutable.
 */
public final class Contract {
    private record Clause(String demand, Predicate<? super TypeDef> test) {}

    private final List<Clause> clauses;

    private Contract(List<Clause> clauses) {
        this.clauses = clauses;
    }

    /**
     * Any test of a type's description.
     *
     * @param demand completes "the type must", as in {@code "be a tag"}
     */
    public static Contract of(String demand, Predicate<? super TypeDef> test) {
        return new Contract(List.of(new Clause(demand, test)));
    }

    public static Contract hasField(String name) {
        return of("have a field " + name, type -> type.field(name) != null);
    }

    public static Contract hasField(String name, Kind kind) {
        return of("have a field " + name + " of kind " + kind, type -> {
            FieldDef field = type.field(name);
            return field != null && field.kind().equals(kind);
        });
    }

    /** A class or record with no field of another kind. */
    public static Contract allFieldsAre(Kind kind) {
        return of(
                "have only fields of kind " + kind,
                type -> type.form() == TypeDef.Form.STRUCT
                        && type.fields().stream().allMatch(field -> field.kind().equals(kind)));
    }

    public Contract and(Contract other) {
        return new Contract(
                Stream.concat(clauses.stream(), other.clauses.stream()).toList());
    }

    /** Describes each requirement that a type does not meet. */
    Stream<String> violations(TypeDef type) {
        String has = type.fields().isEmpty() ? "no fields" : type.fields().toString();
        return clauses.stream()
                .filter(clause -> !clause.test.test(type))
                .map(clause -> type.shortName() + " must " + clause.demand + " (it has " + has + ")");
    }
}
