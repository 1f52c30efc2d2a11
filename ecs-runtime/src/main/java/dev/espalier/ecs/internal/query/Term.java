package dev.espalier.ecs.internal.query;

import java.util.List;

/** A parsed query, whose names mean nothing yet. */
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

    /** {@code ChildOf(*)}. */
    record Relation(String name, int column, Literal target) implements Term {
        @Override
        public List<Subject> subjects() {
            return List.of();
        }
    }
}
