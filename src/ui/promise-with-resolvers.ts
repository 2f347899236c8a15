// Ink needs this, and Node 20 lacks it.
Promise.withResolvers ??= <Value>(): PromiseWithResolvers<Value> => {
  const resolvers = {} as PromiseWithResolvers<Value>;
  resolvers.promise = new Promise<Value>((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return resolvers;
};

export {};
