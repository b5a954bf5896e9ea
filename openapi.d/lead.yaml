# Parts of the contract.
