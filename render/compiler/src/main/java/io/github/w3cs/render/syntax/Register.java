package io.github.w3cs.render.syntax;

/**
 * One register.
 *
 * @param bank its family
 * @param number which one, from 0
 */
public record Register(Bank bank, int number) {
    /** {@return the register so many further on} */
    public Register plus(int offset) {
        return new Register(bank, number + offset);
    }

    @Override
    public String toString() {
        return bank.nameOf(number);
    }
}
