package dev.espalier.ecs.internal.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed query, whose names have not been resolved yet. */
sealed interface Term {
    /** The subjects in and below this term, in the order of the text. */
    List<Subject> subjects();

    private static List<Subject> subjectsOf(List<Term> terms) {
        return terms.stream().flatMap(term -> term.subjects().stream()).toList();
    }

    /** {@code a, b}. With no terms it matches everything. */
    record All(List<Term> terms) implements Term {
        @Override
        public List<Subject> subjects() {
            return subjectsOf(terms);
        }
    }

    /** {@code a || b}. */
    record Any(List<Term> terms) implements Term {
        @Override
        public List<Subject> subjects() {
            return subjectsOf(terms);
        }
    }

    /** {@code !a}. */
    record Not(Term term) implements Term {
        @Override
        public List<Subject> subjects() {
            return term.subjects();
        }
    }

    /** {@code ?a}. */
    record Maybe(Term term) implements Term {
        @Override
        public List<Subject> subjects() {
            return term.subjects();
        }
    }

    /** {@code Health}. */
    record Has(Subject subject) implements Term {
        @Override
        public List<Subject> subjects() {
            return List.of(subject);
        }
    }

    /** {@code Health.hp < 20}. */
    record Test(Subject subject, Operator operator, Literal literal) implements Term {
        @Override
        public List<Subject> subjects() {
            return List.of(subject);
        }
    }

    /** {@code disabled(Health)}. */
    record Disabled(Subject subject) implements Term {
        @Override
        public List<Subject> subjects() {
            return List.of(subject);
        }
    }

    /**
     * {@code Likes(*)}, or in reverse {@code Likes(*, this)}.
     *
     * @param other the target, or in reverse the source
     * @param data a test whose subject's steps lead into the pair's data
     */
    record Relation(
            Literal relation,
            Literal other,
            boolean reverse,
            @Nullable Test data) implements Term {
        @Override
        public List<Subject> subjects() {
            return List.of();
        }
    }
}
